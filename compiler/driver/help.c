#include "driver/help.h"

#include "passes/passes.h"

void help_print(FILE *out)
{
    fputs("Usage: mplc [options] FILE...            compile and link\n"
          "       mplc run [options] FILE [ARG...]  compile and run\n"
          "\n"
          "Files that end in .m are MPL, and .c files go to the system's C compiler.\n"
          "\n"
          "Output\n"
          "  -o FILE             write to FILE\n"
          "  -c, -S, -E          stop at an object file, assembly or preprocessed text\n"
          "  -shared             link a shared library\n"
          "  -fsyntax-only       only check the source\n"
          "  --header            write a C and C++ header for the visible functions\n"
          "  --emit=ast|ir|llvm  show one stage of compilation\n"
          "  --emit=signatures   describe the visible functions in JSON\n"
          "  --print-runtime-dir\n"
          "                      show where libmpl.so and include/ are\n"
          "\n"
          "Source\n"
          "  -D NAME[=VALUE], -U NAME, -I DIR, -include FILE, -std=NAME, -MD, -MF FILE\n"
          "                      as for cc\n"
          "  -x mpl|c|none       the language of the files that follow\n"
          "  @FILE               read more words of the command from FILE\n"
          "  -w, -Wall, -Werror  no warnings, more warnings, warnings as errors\n"
          "\n"
          "Code\n"
          "  -O0, -O1, -O2, -O3  optimisation; the default is -O2\n"
          "  --shape=WxH         fix the PE array's shape, for faster code\n"
          "  --gpu               put the PE array on an OpenCL device\n"
          "  --mpi               spread the PE array over the ranks that mpirun starts\n"
          "  -march=CPU          the CPU to run on; the default is this one\n"
          "  -ffp-contract=fast  allow fused multiply-add\n"
          "  -ffast-math         allow floating results to change for speed\n"
          "  -g, -fPIC, -fwrapv, -fno-builtin, -fvisibility=hidden, -L DIR, -l NAME, -Wl,OPTIONS\n"
          "                      as for cc\n"
          "\n"
          "Watching a run\n"
          "  --check             stop at a bad plural subscript or pointer\n"
          "  --profile           report the cost on an MP-1, an MP-2 and a CM-2\n"
          "\n"
          "Looking inside\n"
          "  --remarks           say by source line where kernels end and what is slow\n"
          "  --trace-passes      print the IR after each pass\n"
          "  --passes=A,B        with --emit=ir, run only these passes, on MPL or a .ir file\n"
          "  --help, --version   print this text, print the version\n"
          "  -v                  print the commands that mplc runs\n",
          out);
#define X(constant, name, help) fprintf(out, "  %-19s do not %s\n", "-fno-" name, help);
    OPTIMIZATIONS(X)
#undef X
    fputs("\n"
          "Environment\n"
          "  MPL_SHAPE=WxH       the array that a program runs on; the default is 64x64\n"
          "  MPL_THREADS=N       the most threads to use; the default is one for each core\n"
          "  MPL_PE_MEMORY=16K   the PE memory size that --check holds a program to\n"
          "  MPLC_MARCH=CPU      the default for -march\n"
          "  MPL_PROFILE=STEM    write a profile to STEM.html and STEM.json\n"
          "  MPLC_CC=PROGRAM     the C compiler that mplc runs; the default is cc\n",
          out);
}
