"""Usage: terminal.py PROGRAM [ARGUMENT...]. Runs it on a terminal, and prints what that receives."""
import os
import pty
import sys

os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))
