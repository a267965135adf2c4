// System headers may use MPL's words as names, and declare what mplc cannot compile.
// RUN: %mplc -O0 -Wall -Werror -isystem %S/Inputs %s -o %t && %t
// RUN: not %mplc -fsyntax-only -DMISUSE -isystem %S/Inputs %s 2>&1 | FileCheck %s
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <complex.h>
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <inttypes.h>
#include <link.h>
#include <math.h>
#include <pthread.h>
#include <regex.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <threads.h>
#include <unistd.h>
#include <vendor.h>
#include <wchar.h>

int main(void)
{
    struct proc job = {.all = 1, .plural = 2};
    job.router = &job;
#ifdef MISUSE
    // CHECK: system-headers.m:[[@LINE+1]]:12: error: the type '_Complex double' is not supported
    rotate(1);
    // CHECK: system-headers.m:[[@LINE+1]]:5: error: 'elsewhere' has the attribute 'ms_abi'
    elsewhere();
    // CHECK: In file included from {{.*}}system-headers.m
    // CHECK: vendor.h:{{.*}} error: inline assembly is not supported
    fence();
#endif
    struct sockaddr_in address = {.sin_port = htons(1)};
    socklen_t size = sizeof address;
    fd_set set;
    FD_ZERO(&set);
    FD_SET(3, &set);
    return !(total(job.router) + ALL_OF(&job) + job.visible == 4 && FD_ISSET(3, &set) &&
             getsockname(-1, &address, &size) < 0 && errno == EBADF && isdigit('1') &&
             !issignaling(1.0) && WEXITSTATUS(0x300) == 3);
}
