/* C and COBOL share a connection, whichever library the verbs' names come from. See mixed.cbl. */
#include "mqi.h"

#include <libcob.h>

int MIXED(MQHCONN *, MQHOBJ *);

static void use_every_kind_of_verb(const char *body) {
    MQHCONN first = hconn;
    MQHOBJ open = queue;
    WARNS(MQRC_ALREADY_CONNECTED, connect_to("QM1"));
    EQUAL(hconn, first);
    OK(open_queue("Q", EVERY_ACCESS));
    OK(put(MQPMO_SYNCPOINT, body));
    OK(close_queue(MQCO_NONE));
    OK(connect_with(MQCNO_HANDLE_SHARE_BLOCK));
    OK(disconnect());
    /* Refused, and not mistaken for the address of a handle. */
    FAILS(MQRC_HCONN_ERROR, commit());
    hconn = 0;
    FAILS(MQRC_HCONN_ERROR, put(0, body));
    hconn = first, queue = open;
}

int called_bare(void) {
    use_every_kind_of_verb("C, bare");
    return 0;
}

/* A wrapper that hands COBOL's own items on to a verb. */
int called_with_results(MQHCONN *handle, MQLONG *comp_code, MQLONG *reason) {
    use_every_kind_of_verb("C, wrapping");
    MQCMIT(*handle, comp_code, reason);
    return 0;
}

/* A wrapper with as many arguments as its verb, and a handle of its own. */
int called_to_disconnect(MQLONG *unrelated, MQLONG *comp_code, MQLONG *reason) {
    MQHCONN first = hconn, own;
    OK(connect_with(MQCNO_HANDLE_SHARE_BLOCK));
    own = hconn, hconn = first;
    MQDISC(&own, comp_code, reason);
    EQUAL(own, MQHC_UNUSABLE_HCONN);
    return 0;
}

CASE(c_calls_before_within_and_after_cobol) {
    static const char *const expected[] = {"before", "initialized", "COBOL", "C, bare", "C, wrapping", "COBOL", "after", "tidied"};
    FAILS(MQRC_HCONN_ERROR, commit());
    start();
    use_every_kind_of_verb("before");
    cob_init(0, NULL);
    use_every_kind_of_verb("initialized");
    EQUAL(MIXED(&hconn, &queue), 0);
    use_every_kind_of_verb("after");
    cob_tidy();
    use_every_kind_of_verb("tidied");
    OK(commit());
    for (int i = 0; i < COUNT(expected); i++) GETS(0, expected[i]);
    OK(disconnect());
}
