/* MQINQ and MQSET on objects other than plain local queues. */
#include "queues.h"

static void open_object(MQLONG type, const char *name, MQLONG options) {
    MQOD od = od_for(name);
    od.ObjectType = type;
    MQOPEN(hconn, &od, options, &queue, &cc, &rc);
}

static void inquire_text(MQLONG selector, MQLONG width) {
    memset(text, 0, sizeof text);
    MQINQ(hconn, queue, 1, &selector, 0, NULL, width, text, &cc, &rc);
}

#define SAYS(selector, width, expected)                                                        \
    do {                                                                                       \
        OK(inquire_text(selector, width));                                                     \
        if (!is_padded(text, width, expected)) FAIL("%s is '%.*s'", #selector, width, text);   \
    } while (0)

CASE(an_alias_reports_its_own_attributes_until_it_is_altered) {
    MQSC("ALT QL(Q) DEFPRTY(1)\nDEF QA(A) TARGET(Q) DEFPRTY(7)");
    start();
    OK(open_queue("A", EVERY_ACCESS));
    EQUAL(inquire(MQIA_Q_TYPE), MQQT_ALIAS);
    EQUAL(inquire(MQIA_DEF_PRIORITY), 7);
    SAYS(MQCA_Q_NAME, 48, "A");
    SAYS(MQCA_BASE_Q_NAME, 48, "Q");
    MQLONG selectors[] = {MQIA_CURRENT_Q_DEPTH, MQCA_INITIATION_Q_NAME, MQIA_DEF_PRIORITY}, values[2];
    WARNS(MQRC_SELECTOR_NOT_FOR_TYPE, MQINQ(hconn, queue, 3, selectors, 2, values, 48, text, &cc, &rc));
    CHECK(values[0] == MQIAV_NOT_APPLICABLE && values[1] == 7 && strspn(text, "*") == 48);
    WARNS(MQRC_SELECTOR_NOT_FOR_TYPE, MQINQ(hconn, queue, 3, selectors, 1, values, 1, text, &cc, &rc));
    FAILS(MQRC_SELECTOR_ERROR, inquire_text(MQCA_APPL_ID, 256));
    MQSC("ALT QA(A) DESCR(CHANGED)");
    FAILS(MQRC_OBJECT_CHANGED, inquire_text(MQCA_Q_NAME, 48));
}

CASE(a_remote_definition_reports_its_own_attributes) {
    MQSC("DEF QL(X) USAGE(XMITQ)\nDEF QR(R) RNAME(THERE) RQMNAME(QM2) XMITQ(X)");
    start();
    OK(open_queue("R", MQOO_OUTPUT | MQOO_INQUIRE));
    EQUAL(inquire(MQIA_Q_TYPE), MQQT_REMOTE);
    SAYS(MQCA_REMOTE_Q_NAME, 48, "THERE");
    SAYS(MQCA_REMOTE_Q_MGR_NAME, 48, "QM2");
    SAYS(MQCA_XMIT_Q_NAME, 48, "X");
    WARNS(MQRC_SELECTOR_NOT_FOR_TYPE, inquire_text(MQCA_BASE_Q_NAME, 48));
    EQUAL(attribute_of("X", MQIA_USAGE), MQUS_TRANSMISSION);
}

CASE(setting_changes_the_named_definition_durably_and_not_its_target) {
    MQSC("DEF QA(A) TARGET(Q)\nDEF QR(R) RNAME(THERE) RQMNAME(QM2)");
    start();
    OK(open_queue("A", EVERY_ACCESS));
    OK(set_attribute(MQIA_INHIBIT_GET, MQQA_GET_INHIBITED));
    EQUAL(inquire(MQIA_INHIBIT_GET), MQQA_GET_INHIBITED);
    FAILS(MQRC_SELECTOR_ERROR, set_attribute(MQIA_TRIGGER_CONTROL, MQTC_ON));
    OK(open_queue("R", MQOO_SET));
    OK(set_attribute(MQIA_INHIBIT_PUT, MQQA_PUT_INHIBITED));
    FAILS(MQRC_SELECTOR_ERROR, set_attribute(MQIA_INHIBIT_GET, MQQA_GET_INHIBITED));
    crash_and_reconnect();
    EQUAL(attribute_of("A", MQIA_INHIBIT_GET), MQQA_GET_INHIBITED);
    EQUAL(attribute_of("Q", MQIA_INHIBIT_GET), MQQA_GET_ALLOWED);
    EQUAL(attribute_of("R", MQIA_INHIBIT_PUT), MQQA_PUT_INHIBITED);
}

CASE(a_process_can_only_be_inquired) {
    MQSC("DEF PRO(Q) APPLTYPE(CICS) APPLICID('Pay1') ENVRDATA('env') USERDATA('user')");
    start();
    FAILS(MQRC_UNKNOWN_OBJECT_NAME, open_object(MQOT_PROCESS, "NONE", MQOO_INQUIRE));
    FAILS(MQRC_OPTION_NOT_VALID_FOR_TYPE, open_object(MQOT_PROCESS, "Q", MQOO_SET));
    FAILS(MQRC_OPTION_NOT_VALID_FOR_TYPE, open_object(MQOT_PROCESS, "Q", MQOO_OUTPUT));
    OK(open_object(MQOT_PROCESS, "Q", MQOO_INQUIRE));
    EQUAL(inquire(MQIA_APPL_TYPE), MQAT_CICS);
    SAYS(MQCA_PROCESS_NAME, 48, "Q");
    SAYS(MQCA_APPL_ID, 256, "Pay1");
    SAYS(MQCA_ENV_DATA, 128, "env");
    SAYS(MQCA_USER_DATA, 128, "user");
    FAILS(MQRC_SELECTOR_ERROR, inquire_text(MQCA_Q_NAME, 48));
    FAILS(MQRC_NOT_OPEN_FOR_OUTPUT, put(0, "x"));
    FAILS(MQRC_NOT_OPEN_FOR_INPUT, get(0));
    FAILS(MQRC_NOT_OPEN_FOR_SET, set_attribute(MQIA_INHIBIT_PUT, MQQA_PUT_INHIBITED));
}

CASE(a_namelist_gives_its_names_at_full_width) {
    MQSC("DEF NL(N) NAMES(ONE, 'Two')\nDEF NL(EMPTY)");
    start();
    FAILS(MQRC_OPTION_NOT_VALID_FOR_TYPE, open_object(MQOT_NAMELIST, "N", MQOO_SET));
    OK(open_object(MQOT_NAMELIST, "N", MQOO_INQUIRE));
    EQUAL(inquire(MQIA_NAME_COUNT), 2);
    SAYS(MQCA_NAMELIST_NAME, 48, "N");
    OK(inquire_text(MQCA_NAMES, 96));
    CHECK(is_padded(text, 48, "ONE") && is_padded(text + 48, 48, "Two"));
    WARNS(MQRC_CHAR_ATTRS_TOO_SHORT, inquire_text(MQCA_NAMES, 95));
    FAILS(MQRC_SELECTOR_ERROR, inquire_text(MQCA_Q_NAME, 48));
    OK(open_object(MQOT_NAMELIST, "EMPTY", MQOO_INQUIRE));
    EQUAL(inquire(MQIA_NAME_COUNT), 0);
    OK(inquire_text(MQCA_NAMES, 0));
}

CASE(programs_can_read_where_poison_and_dead_letters_go) {
    MQSC("ALT QL(Q) BOTHRESH(3) BOQNAME(BOQ)");
    start();
    EQUAL(inquire(MQIA_BACKOUT_THRESHOLD), 3);
    SAYS(MQCA_BACKOUT_REQ_Q_NAME, 48, "BOQ");
    OK(open_object(MQOT_Q_MGR, "", MQOO_INQUIRE));
    SAYS(MQCA_DEAD_LETTER_Q_NAME, 48, DLQ);
    EQUAL(inquire(MQIA_TRIGGER_INTERVAL), 999999999);
}
