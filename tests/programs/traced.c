/* Calls that succeed, warn and fail, for the tests of what the library prints. */
#include "mqi.h"

CASE(succeed_warn_and_fail) {
    start();
    OK(put(MQPMO_SYNCPOINT, "confidential"));
    OK(commit());
    WARNS(MQRC_TRUNCATED_MSG_FAILED, get_bytes(default_md, 0, text, 11));
    GETS(MQGMO_WAIT, "confidential");
    FAILS(MQRC_UNKNOWN_OBJECT_NAME, open_queue("MISSPELT", MQOO_OUTPUT));
    FAILS(MQRC_OPTIONS_ERROR, open_queue("Q", MQOO_INPUT_SHARED | MQOO_INPUT_EXCLUSIVE));
    OK(disconnect());
}
