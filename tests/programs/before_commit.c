/* Preloaded into a COBOL program, runs the shell line in BEFORE_COMMIT ahead of each MQCMIT, and
 * announces each sync of a file. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

int MQCMIT(void *hconn, void *comp_code, void *reason) {
    int (*real)(void *, void *, void *) = dlsym(RTLD_NEXT, "MQCMIT");
    if (system(getenv("BEFORE_COMMIT")) == -1) abort();
    return real(hconn, comp_code, reason);
}

int fdatasync(int file) { return fputs("synced\n", stderr) < 0; }
int fsync(int file) { return fdatasync(file); }
