"""The words that the emulator's Python, its scheduler and its kernels share."""

from sporec.runtime.cuda.target import BLOCK_THREADS

BLOCK, THREAD, FAULT, ALLOCATIONS, SHARED, SPARE, KERNEL, PARAMETERS, PAUSE, BOOKMARKS, BACKWARDS = range(11)

# For each thread: where it waits, what it offers to a shuffle, and what its warp's last shuffle had from it.
SITES, OFFERED, EXCHANGED, WORDS = (16 + part * BLOCK_THREADS for part in range(4))

# A thread waits at a barrier, which has a positive site; at a shuffle, with a negative one; or has ended.
ENDED = 0
WARP = 32
BOOKMARK_BYTES = 512  # room for a jmp_buf

OUT_OF_BOUNDS, MISALIGNED, DIVERGENT = 1, 2, 3
FAULTS = {
    OUT_OF_BOUNDS: "went outside its memory",
    MISALIGNED: "made a misaligned access",
    DIVERGENT: "has a barrier or shuffle that not all of its threads reach",
}

# A device address is the number of an allocation above these bits, and an offset from their middle. So the host cannot
# use one by mistake, and every access can be checked.
OFFSET_BITS = 42
ORIGIN = 1 << (OFFSET_BITS - 1)
