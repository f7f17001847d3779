/* Where the dynamic switch finds ax_reg when the program has none. ./libmonitor.so is ax_library.c. */
#define WITHOUT_AX_REG
#include "monitor.h"

static void transact_through(void *library) {
    CHECK(library);
    *(void **)dlsym(library, "registrar") = answer_registration;
    start();
    make_idle(1);
    XA(xa_commit(1, TMONEPHASE));
    YIELDS("out ");
}

static const char *ax_library;

static void name_the_library(void) {
    char info[MAXINFOSIZE];
    sprintf(info, "TPM=CICS,AXLIB=%s,QMNAME=QM1", ax_library);
    /* It has an ax_reg too, which must not be chosen. */
    CHECK(dlopen("./libdecoy.so", RTLD_NOW | RTLD_GLOBAL));
    XA(xa(OPEN, info, TMNOFLAGS));
    transact_through(dlopen("./libmonitor.so", RTLD_NOW | RTLD_NOLOAD));
}

CASE(axlib_names_a_library_by_path_name_or_stem) {
    static const char *const names[] = {"./libmonitor.so", "libmonitor.so", "libmonitor", "monitor"};
    for (int i = 0; i < COUNT(names); i++) {
        ax_library = names[i];
        EQUAL(status_of(in_child(name_the_library)), 0);
    }
}

CASE(a_privately_loaded_library_is_searched) {
    EQUAL(xa_open(0, TMNOFLAGS), XAER_RMERR);
    EQUAL(xa(OPEN, "QMNAME=QM1,AXLIB=nosuch", TMNOFLAGS), XAER_RMERR);
    /* A monitor that carries on must not take this for a verdict. */
    EQUAL(xa_commit(1, TMNOFLAGS), XAER_RMFAIL);
    void *library = dlopen("./libmonitor.so", RTLD_NOW | RTLD_LOCAL);
    XA(xa_open(0, TMNOFLAGS));
    transact_through(library);
}
