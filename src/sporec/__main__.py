from sporec._cli import main

main()
