/* A monitor that calls service.cbl, and uses handle 0 itself between the calls. */
#include "monitor.h"

#include <libcob.h>

int SERVICE(void);

CASE(a_cobol_service_works_in_its_monitors_branch) {
    cob_init(0, NULL);
    EQUAL(SERVICE(), MQRC_HCONN_ERROR);
    XA(xa_open(0, TMNOFLAGS));
    hconn = MQHC_DEF_HCONN;
    OK(open_queue("Q", EVERY_ACCESS));
    OK(put(0, "in"));
    EQUAL(SERVICE(), MQRC_SYNCPOINT_NOT_AVAILABLE);
    for (int commits = 0; commits < 2; commits++) {
        if (rm.dynamic) registration.branch = 1;
        else XA(xa_start(1, TMNOFLAGS));
        EQUAL(SERVICE(), MQRC_NONE);
        XA(xa_end(1, TMSUCCESS));
        XA(xa_prepare(1, TMNOFLAGS));
        kill_queue_manager();
        EQUAL(in_doubt(), 1);
        OK(open_queue("Q", EVERY_ACCESS));
        IS_EMPTY();
        XA((commits ? xa_commit : xa_rollback)(1, TMNOFLAGS));
        GETS(MQGMO_BROWSE_FIRST, commits ? "out" : "in");
    }
    YIELDS("out ");
}
