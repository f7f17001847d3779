/* The library as a plug-in, as language bindings and transaction monitors load it. */
#include "case.h"

#include <cmqc.h>
#include <dlfcn.h>

static MQLONG binding;

/* Leaves the connection open, so that the thread's end has the unloaded library's work to do. */
static void load_put_and_unload(void) {
    MQCNO cno = {MQCNO_DEFAULT};
    MQOD od = {MQOD_DEFAULT};
    MQMD md = {MQMD_DEFAULT};
    MQPMO pmo = {MQPMO_DEFAULT};
    MQLONG hconn, cc, rc;
    void *library = dlopen("libmqm_r.so", RTLD_NOW | RTLD_LOCAL);
    CHECK(library);
    cno.Options = binding;
    strcpy(od.ObjectName, "SYSTEM.DEFAULT.LOCAL.QUEUE");
    ((__typeof__(MQCONNX) *)dlsym(library, "MQCONNX"))("QM1", &cno, &hconn, &cc, &rc);
    EQUAL(rc, MQRC_NONE);
    ((__typeof__(MQPUT1) *)dlsym(library, "MQPUT1"))(hconn, &od, &md, &pmo, 6, "loaded", &cc, &rc);
    EQUAL(rc, MQRC_NONE);
    EQUAL(dlclose(library), 0);
}

static void load_repeatedly(void) {
    for (int i = 0; i < 3; i++) join(in_thread(load_put_and_unload));
    EQUAL(status_of(in_child(load_put_and_unload)), 0);
    EQUAL(number_from("carteiro browse QM1 SYSTEM.DEFAULT.LOCAL.QUEUE | grep -c loaded"), 4);
}

CASE(the_library_can_be_loaded_and_unloaded) { load_repeatedly(); }

CASE(a_hosted_queue_manager_outlasts_unloading) {
    binding = MQCNO_FASTPATH_BINDING;
    load_repeatedly();
}
