/* MQOPEN, MQCLOSE, MQINQ and MQSET. */
#include "mqi.h"

CASE(opening_refuses_options_that_do_not_go_together) {
    static const MQLONG refused[] = {
        0,
        MQOO_FAIL_IF_QUIESCING,
        MQOO_INPUT_SHARED | MQOO_INPUT_EXCLUSIVE,
        MQOO_INPUT_SHARED | MQOO_INPUT_AS_Q_DEF,
        MQOO_OUTPUT | MQOO_BIND_ON_OPEN | MQOO_BIND_NOT_FIXED,
        MQOO_INPUT_SHARED | MQOO_READ_AHEAD | MQOO_NO_READ_AHEAD,
        MQOO_BROWSE | MQOO_SAVE_ALL_CONTEXT,
        MQOO_INPUT_SHARED | MQOO_PASS_ALL_CONTEXT,
        MQOO_INPUT_SHARED | MQOO_SET_IDENTITY_CONTEXT,
        MQOO_INPUT_SHARED | MQOO_CO_OP,
        MQOO_OUTPUT | 1 << 30,
    };
    OK(connect_to("QM1"));
    for (int i = 0; i < COUNT(refused); i++) FAILS(MQRC_OPTIONS_ERROR, open_queue("Q", refused[i]));
}

CASE(a_name_ends_at_a_nul_or_in_blanks_and_keeps_its_case) {
    OK(connect_to("QM1"));
    OK(open_queue("Q    ", MQOO_OUTPUT));
    FAILS(MQRC_UNKNOWN_OBJECT_NAME, open_queue("q", MQOO_OUTPUT));
    FAILS(MQRC_UNKNOWN_OBJECT_NAME, open_queue(" Q", MQOO_OUTPUT));
    FAILS(MQRC_UNKNOWN_OBJECT_NAME, open_queue("", MQOO_OUTPUT));
    MQOD od = od_for("Q");
    memcpy(od.ObjectName + 2, "rubbish", 7);
    SET(od.ObjectQMgrName, "QM1");
    OK(MQOPEN(hconn, &od, MQOO_OUTPUT, &queue, &cc, &rc));
    SET(od.ObjectQMgrName, "ELSEWHERE");
    FAILS(MQRC_UNKNOWN_REMOTE_Q_MGR, MQOPEN(hconn, &od, MQOO_OUTPUT, &queue, &cc, &rc));
    od = od_for("Q");
    od.ObjectType = 77;
    FAILS(MQRC_OBJECT_TYPE_ERROR, MQOPEN(hconn, &od, MQOO_OUTPUT, &queue, &cc, &rc));
}

CASE(exclusive_input_excludes_even_the_callers_own_handles) {
    start();
    MQHOBJ shared = queue;
    FAILS(MQRC_OBJECT_IN_USE, open_queue("Q", MQOO_INPUT_EXCLUSIVE));
    OK(MQCLOSE(hconn, &shared, MQCO_NONE, &cc, &rc));
    OK(open_queue("Q", MQOO_INPUT_EXCLUSIVE));
    FAILS(MQRC_OBJECT_IN_USE, open_queue("Q", MQOO_INPUT_SHARED));
    OK(open_queue("Q", MQOO_BROWSE | MQOO_OUTPUT));
    OK(close_queue(MQCO_NONE));
    FAILS(MQRC_OBJECT_IN_USE, open_queue("Q", MQOO_INPUT_SHARED));
    OK(disconnect());
    start();
}

CASE(the_queues_definition_can_make_input_exclusive) {
    MQSC("DEFINE QLOCAL(SOLE) NOSHARE\nDEFINE QLOCAL(EXCL) DEFSOPT(EXCL)\nALTER QLOCAL(Q) DEFSOPT(SHARED)");
    start();
    OK(open_queue("Q", MQOO_INPUT_AS_Q_DEF));
    OK(open_queue("SOLE", MQOO_INPUT_SHARED));
    FAILS(MQRC_OBJECT_IN_USE, open_queue("SOLE", MQOO_INPUT_SHARED));
    OK(open_queue("EXCL", MQOO_INPUT_AS_Q_DEF));
    FAILS(MQRC_OBJECT_IN_USE, open_queue("EXCL", MQOO_INPUT_SHARED));
}

CASE(a_handle_allows_only_what_it_was_opened_for) {
    MQLONG selector = MQIA_CURRENT_Q_DEPTH;
    OK(connect_to("QM1"));
    OK(open_queue("Q", MQOO_INQUIRE));
    FAILS(MQRC_NOT_OPEN_FOR_BROWSE, get(MQGMO_BROWSE_FIRST));
    FAILS(MQRC_NOT_OPEN_FOR_INPUT, get(0));
    FAILS(MQRC_NOT_OPEN_FOR_OUTPUT, put(0, "no"));
    FAILS(MQRC_NOT_OPEN_FOR_SET, set_attribute(MQIA_INHIBIT_PUT, MQQA_PUT_INHIBITED));
    OK(open_queue("Q", MQOO_BROWSE));
    FAILS(MQRC_NOT_OPEN_FOR_INPUT, get(0));
    FAILS(MQRC_NOT_OPEN_FOR_INQUIRE, MQINQ(hconn, queue, 1, &selector, 1, &length, 0, NULL, &cc, &rc));
}

CASE(a_connection_has_at_most_maxhands_handles) {
    OK(connect_to("QM1"));
    for (int i = 0; i < 256; i++) OK(open_queue("Q", MQOO_OUTPUT));
    MQHOBJ last = queue;
    FAILS(MQRC_HANDLE_NOT_AVAILABLE, open_queue("Q", MQOO_OUTPUT));
    OK(MQCLOSE(hconn, &last, MQCO_NONE, &cc, &rc));
    OK(open_queue("Q", MQOO_OUTPUT));
}

CASE(closing_ends_the_handle_but_not_the_queue_or_the_unit_of_work) {
    start();
    MQHOBJ stale = queue;
    OK(put(MQPMO_SYNCPOINT, "undecided"));
    FAILS(MQRC_OPTION_NOT_VALID_FOR_TYPE, close_queue(MQCO_DELETE));
    FAILS(MQRC_OPTION_NOT_VALID_FOR_TYPE, close_queue(MQCO_DELETE_PURGE));
    FAILS(MQRC_OPTIONS_ERROR, close_queue(1 << 30));
    OK(close_queue(MQCO_NONE));
    EQUAL(queue, MQHO_UNUSABLE_HOBJ);
    FAILS(MQRC_HOBJ_ERROR, close_queue(MQCO_NONE));
    queue = stale;
    FAILS(MQRC_HOBJ_ERROR, put(0, "late"));
    OK(open_queue("Q", EVERY_ACCESS));
    IS_EMPTY();
    OK(commit());
    GETS(0, "undecided");
}

CASE(inquiring_fills_each_array_in_selector_order) {
    MQLONG selectors[] = {MQIA_MAX_Q_DEPTH, MQCA_Q_NAME, MQIA_Q_TYPE, MQCA_Q_DESC, MQIA_MAX_MSG_LENGTH, MQIA_DEF_PERSISTENCE};
    MQLONG numbers[5] = {0, 0, 0, 0, -7};
    struct { char name[48], description[64], spare; } texts = {"", "", '!'};
    MQSC("ALTER QLOCAL(Q) DESCR('For tests')");
    start();
    OK(MQINQ(hconn, queue, 6, selectors, 5, numbers, sizeof texts, (char *)&texts, &cc, &rc));
    CHECK(numbers[0] == 5000 && numbers[1] == MQQT_LOCAL && numbers[2] == 4194304);
    CHECK(numbers[3] == MQPER_PERSISTENT && numbers[4] == -7 && texts.spare == '!');
    HOLDS(texts.name, "Q"), HOLDS(texts.description, "For tests");

    MQOD od = default_od;
    od.ObjectType = MQOT_Q_MGR;
    OK(MQOPEN(hconn, &od, MQOO_INQUIRE, &queue, &cc, &rc));
    selectors[0] = MQCA_Q_MGR_NAME;
    OK(MQINQ(hconn, queue, 1, selectors, 0, NULL, 48, texts.name, &cc, &rc));
    HOLDS(texts.name, "QM1");
    EQUAL(inquire(MQIA_MAX_UNCOMMITTED_MSGS), 10000);
    EQUAL(inquire(MQIA_MAX_PRIORITY), 9);
}

CASE(inquiring_warns_in_order_of_precedence_and_refuses_nonsense) {
    MQLONG selectors[257] = {MQCA_Q_NAME, MQIA_MAX_Q_DEPTH, MQIA_Q_TYPE, MQCA_BASE_Q_NAME}, numbers[2] = {0, -7};
#define ASK(count, integers, characters) MQINQ(hconn, queue, count, selectors, integers, numbers, characters, text, &cc, &rc)
    start();
    WARNS(MQRC_SELECTOR_NOT_FOR_TYPE, ASK(4, 1, 2));
    WARNS(MQRC_INT_ATTR_COUNT_TOO_SMALL, ASK(3, 1, 2));
    CHECK(numbers[0] == 5000 && numbers[1] == -7);
    WARNS(MQRC_CHAR_ATTRS_TOO_SHORT, ASK(3, 2, 2));
    GOT("Q ");
    WARNS(MQRC_SELECTOR_NOT_FOR_TYPE, ASK(4, 2, 96));
    EQUAL(strspn(text + 48, "*"), 48);
    OK(ASK(0, 0, 0));
    FAILS(MQRC_SELECTOR_COUNT_ERROR, ASK(-1, 2, 96));
    FAILS(MQRC_SELECTOR_LIMIT_EXCEEDED, ASK(257, 2, 96));
    FAILS(MQRC_INT_ATTR_COUNT_ERROR, ASK(3, -1, 96));
    FAILS(MQRC_CHAR_ATTR_LENGTH_ERROR, ASK(3, 2, -1));
    selectors[0] = MQCA_Q_MGR_NAME;
    FAILS(MQRC_SELECTOR_ERROR, ASK(1, 2, 96));
    selectors[0] = 99999;
    FAILS(MQRC_SELECTOR_ERROR, ASK(1, 2, 96));
}

CASE(setting_is_all_or_nothing_and_durable) {
    MQLONG selectors[] = {MQIA_TRIGGER_DEPTH, MQCA_TRIGGER_DATA, MQIA_TRIGGER_DEPTH, MQIA_INHIBIT_PUT};
    MQLONG numbers[] = {5, 6, 9};
    char data[64];
    SET(data, "new");
    start();
    FAILS(MQRC_INHIBIT_VALUE_ERROR, MQSET(hconn, queue, 4, selectors, 3, numbers, 64, data, &cc, &rc));
    FAILS(MQRC_INT_ATTR_COUNT_ERROR, MQSET(hconn, queue, 3, selectors, 1, numbers, 64, data, &cc, &rc));
    FAILS(MQRC_CHAR_ATTR_LENGTH_ERROR, MQSET(hconn, queue, 3, selectors, 2, numbers, 63, data, &cc, &rc));
    EQUAL(inquire(MQIA_TRIGGER_DEPTH), 1);
    OK(MQSET(hconn, queue, 3, selectors, 2, numbers, 64, data, &cc, &rc));
    OK(back_out());
    crash_and_reconnect();
    OK(MQINQ(hconn, queue, 2, selectors, 1, numbers, 64, data, &cc, &rc));
    EQUAL(numbers[0], 6);
    HOLDS(data, "new");
}

CASE(each_bad_setting_has_its_own_reason) {
    start();
    FAILS(MQRC_SELECTOR_ERROR, set_attribute(MQIA_MAX_Q_DEPTH, 1));
    FAILS(MQRC_INHIBIT_VALUE_ERROR, set_attribute(MQIA_INHIBIT_GET, 2));
    FAILS(MQRC_TRIGGER_CONTROL_ERROR, set_attribute(MQIA_TRIGGER_CONTROL, 2));
    FAILS(MQRC_TRIGGER_DEPTH_ERROR, set_attribute(MQIA_TRIGGER_DEPTH, 0));
    FAILS(MQRC_TRIGGER_MSG_PRIORITY_ERR, set_attribute(MQIA_TRIGGER_MSG_PRIORITY, 10));
    FAILS(MQRC_TRIGGER_TYPE_ERROR, set_attribute(MQIA_TRIGGER_TYPE, 4));
}

CASE(inhibiting_fails_the_call_and_never_the_open) {
    MQSC("ALTER QLOCAL(Q) PUT(DISABLED) GET(DISABLED)");
    start();
    FAILS(MQRC_PUT_INHIBITED, put(0, "early"));
    OK(set_attribute(MQIA_INHIBIT_PUT, MQQA_PUT_ALLOWED));
    OK(put(0, "allowed"));
    FAILS(MQRC_GET_INHIBITED, get(0));
    FAILS(MQRC_GET_INHIBITED, get(MQGMO_BROWSE_FIRST));
    OK(set_attribute(MQIA_INHIBIT_GET, MQQA_GET_ALLOWED));
    GETS(0, "allowed");
}
