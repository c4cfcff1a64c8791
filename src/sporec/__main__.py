from sporec.cli import main

main()
