/* Queues that MQOPEN makes from models, and what MQCLOSE deletes. */
#include "queues.h"

static char name[MQ_Q_NAME_LENGTH + 1];

static void start_with_models(void) {
    MQSC("DEF QM(TEMP) DEFTYPE(TEMPDYN) SHARE MAXDEPTH(7)\nDEF QM(PERM) DEFTYPE(PERMDYN) SHARE MAXDEPTH(8)");
    start();
}

/* Leaves the new queue's name in `name`. */
static void create(const char *model, const char *pattern, MQLONG options) {
    MQOD od = od_for(model);
    if (pattern) SET(od.DynamicQName, pattern);
    MQOPEN(hconn, &od, options, &queue, &cc, &rc);
    memcpy(name, od.ObjectName, sizeof od.ObjectName);
    name[strcspn(name, " ")] = 0;
}

#define IS_GONE(name) FAILS(MQRC_UNKNOWN_OBJECT_NAME, put_to(name, default_md, 0, ""))

CASE(opening_a_model_makes_a_queue_like_it_even_to_inquire) {
    start_with_models();
    OK(create("TEMP", NULL, MQOO_INQUIRE));
    CHECK(strncmp(name, "AMQ.", 4) == 0 && strlen(name) == 20 && strspn(name + 4, "0123456789ABCDEF") == 16);
    EQUAL(inquire(MQIA_Q_TYPE), MQQT_LOCAL);
    EQUAL(inquire(MQIA_DEFINITION_TYPE), MQQDT_TEMPORARY_DYNAMIC);
    EQUAL(inquire(MQIA_DEF_PERSISTENCE), MQPER_NOT_PERSISTENT);
    EQUAL(attribute_of(name, MQIA_MAX_Q_DEPTH), 7);
    char *first = strdup(name);
    OK(create("PERM", NULL, MQOO_INQUIRE));
    CHECK(strcmp(name, first) != 0);
    EQUAL(inquire(MQIA_DEFINITION_TYPE), MQQDT_PERMANENT_DYNAMIC);
    EQUAL(inquire(MQIA_DEF_PERSISTENCE), MQPER_PERSISTENT);
    FAILS(MQRC_Q_TYPE_ERROR, put_to("TEMP", default_md, 0, "x"));
}

CASE(a_dynamic_name_is_fixed_or_ends_in_an_asterisk) {
    start_with_models();
    const char *bad[] = {"", "A*B", "**", "A B*", " A", "A-*", "A23456789012345678901234567890123*"};
    for (int i = 0; i < COUNT(bad); i++) FAILS(MQRC_DYNAMIC_Q_NAME_ERROR, create("TEMP", bad[i], MQOO_OUTPUT));
    OK(create("Q", "A*B", MQOO_OUTPUT));
    OK(create("TEMP", "*", MQOO_OUTPUT));
    EQUAL(strlen(name), 16);
    OK(create("TEMP", "A2345678901234567890123456789012*  ", MQOO_OUTPUT));
    EQUAL(strlen(name), 48);
    OK(create("TEMP", "Fixed", MQOO_OUTPUT));
    CHECK(strcmp(name, "Fixed") == 0);
    FAILS(MQRC_OBJECT_ALREADY_EXISTS, create("PERM", "Fixed", MQOO_OUTPUT));
    FAILS(MQRC_OBJECT_ALREADY_EXISTS, create("TEMP", "PERM", MQOO_OUTPUT));
}

CASE(a_temporary_queue_takes_answers_but_no_other_persistent_message) {
    start_with_models();
    OK(create("TEMP", NULL, EVERY_ACCESS));
    MQMD answers[] = {MD_WITH(MsgType, MQMT_REPLY), MD_WITH(MsgType, MQMT_REPORT), MD_WITH_ID(CorrelId, "id")};
    for (int i = 0; i < COUNT(answers); i++) {
        answers[i].Persistence = MQPER_PERSISTENT;
        OK(put_to(name, answers[i], 0, "answer"));
        GETS(0, "answer");
        EQUAL(got.Persistence, MQPER_NOT_PERSISTENT);
    }
    FAILS(MQRC_PERSISTENT_NOT_ALLOWED, put_as(MD_WITH(Persistence, MQPER_PERSISTENT), 0, "x"));
    OK(put(0, "by default"));
}

CASE(a_temporary_queue_goes_with_its_creators_handle_whatever_it_holds) {
    start_with_models();
    const MQLONG closes[] = {MQCO_NONE, MQCO_DELETE, MQCO_DELETE_PURGE};
    for (int i = 0; i < COUNT(closes); i++) {
        OK(create("TEMP", "T", EVERY_ACCESS));
        MQHOBJ other = opened("T", EVERY_ACCESS);
        ON(other, FAILS(MQRC_OPTION_NOT_VALID_FOR_TYPE, close_queue(MQCO_DELETE)));
        ON(other, FAILS(MQRC_OPTION_NOT_VALID_FOR_TYPE, close_queue(MQCO_DELETE_PURGE)));
        close_handle(opened("T", MQOO_OUTPUT));
        for (int count = 0; count < 3; count++) OK(put(0, "committed"));
        OK(get(MQGMO_SYNCPOINT));
        OK(take(other, MQGMO_BROWSE_FIRST | MQGMO_LOCK));
        OK(put(MQPMO_SYNCPOINT, "uncommitted"));
        OK(close_queue(closes[i]));
        EQUAL(queue, MQHO_UNUSABLE_HOBJ);
        IS_GONE("T");

        queue = other;
        MQLONG selector = MQIA_CURRENT_Q_DEPTH, value;
        FAILS(MQRC_Q_DELETED, put(0, "x"));
        FAILS(MQRC_Q_DELETED, get(0));
        FAILS(MQRC_Q_DELETED, MQINQ(hconn, queue, 1, &selector, 1, &value, 0, NULL, &cc, &rc));
        FAILS(MQRC_Q_DELETED, set_attribute(MQIA_INHIBIT_PUT, MQQA_PUT_INHIBITED));
        OK(close_queue(MQCO_NONE));
        OK(create("TEMP", "T", EVERY_ACCESS));
        OK(i % 2 ? commit() : back_out());
        EQUAL(depth(), 0);
        OK(close_queue(MQCO_NONE));
    }
}

static void create_and_die_once_it_is_read(void) {
    OK(connect_to(""));
    OK(create("TEMP", "T", EVERY_ACCESS));
    OK(put_to("Q", default_md, 0, "created"));
    EVENTUALLY(inquire(MQIA_OPEN_INPUT_COUNT) == 2);
    sleep_ms(50);
    raise(SIGKILL);
}

CASE(the_death_of_its_creator_ends_a_wait_on_a_temporary_queue) {
    start_with_models();
    pid_t creator = in_child(create_and_die_once_it_is_read);
    GETS(MQGMO_WAIT, "created");
    OK(open_queue("T", MQOO_INPUT_SHARED));
    long began = now_ms();
    FAILS(MQRC_Q_DELETED, get(MQGMO_WAIT));
    CHECK(now_ms() - began < PATIENCE_MS);
    EQUAL(status_of(creator), SIGKILL);
}

CASE(a_permanent_queue_is_deleted_only_on_request_and_when_settled) {
    start_with_models();
    OK(create("PERM", "P", EVERY_ACCESS));
    OK(close_queue(MQCO_NONE));
    OK(open_queue("P", EVERY_ACCESS));
    MQHOBJ other = opened("P", EVERY_ACCESS);
    OK(put(MQPMO_SYNCPOINT, "x"));
    FAILS(MQRC_Q_NOT_EMPTY, close_queue(MQCO_DELETE_PURGE));
    OK(commit());
    FAILS(MQRC_Q_NOT_EMPTY, close_queue(MQCO_DELETE));
    OK(get(MQGMO_SYNCPOINT));
    FAILS(MQRC_Q_NOT_EMPTY, close_queue(MQCO_DELETE));
    FAILS(MQRC_Q_NOT_EMPTY, close_queue(MQCO_DELETE_PURGE));
    OK(back_out());
    OK(close_queue(MQCO_DELETE_PURGE));
    IS_GONE("P");
    FAILS(MQRC_Q_DELETED, take(other, 0));
    close_handle(other);
    OK(create("PERM", "P", EVERY_ACCESS));
    IS_EMPTY();
    OK(close_queue(MQCO_DELETE));
    IS_GONE("P");
}

CASE(only_permanent_queues_that_were_kept_survive_a_crash) {
    start_with_models();
    OK(create("TEMP", "T", EVERY_ACCESS));
    OK(set_attribute(MQIA_INHIBIT_GET, MQQA_GET_INHIBITED));
    OK(create("PERM", "KEPT", EVERY_ACCESS));
    OK(put(0, "kept"));
    OK(create("PERM", "PURGED", EVERY_ACCESS));
    OK(put(0, "purged"));
    opened("PURGED", MQOO_OUTPUT);
    OK(close_queue(MQCO_DELETE_PURGE));
    crash_and_reconnect();
    IS_GONE("T");
    IS_GONE("PURGED");
    OK(open_queue("KEPT", EVERY_ACCESS));
    GETS(0, "kept");
    OK(close_queue(MQCO_DELETE));
}

CASE(closing_deletes_nothing_that_was_defined) {
    MQSC("DEF QA(A) TARGET(Q)\nDEF QR(R) RNAME(T) RQMNAME(QM2)\nDEF PRO(P)\nDEF NL(N)");
    start();
    const struct {
        const char *name;
        MQLONG type;
    } objects[] = {{"Q", MQOT_Q}, {"A", MQOT_Q}, {"R", MQOT_Q}, {"P", MQOT_PROCESS}, {"N", MQOT_NAMELIST}, {"", MQOT_Q_MGR}};
    for (int i = 0; i < COUNT(objects); i++) {
        MQOD od = od_for(objects[i].name);
        od.ObjectType = objects[i].type;
        OK(MQOPEN(hconn, &od, MQOO_INQUIRE, &queue, &cc, &rc));
        FAILS(MQRC_OPTION_NOT_VALID_FOR_TYPE, close_queue(MQCO_DELETE));
        FAILS(MQRC_OPTION_NOT_VALID_FOR_TYPE, close_queue(MQCO_DELETE_PURGE));
        OK(close_queue(MQCO_NONE));
    }
    MQSC("DELETE QA(A)\nDELETE QR(R)\nDELETE PRO(P)\nDELETE NL(N)");
}

CASE(a_unit_outlives_a_queue_from_which_it_took_back_its_own_put) {
    start_with_models();
    OK(create("TEMP", NULL, EVERY_ACCESS));
    OK(put(MQPMO_SYNCPOINT, "brief"));
    GETS(MQGMO_SYNCPOINT, "brief");
    OK(put_to("Q", default_md, MQPMO_SYNCPOINT, "lasting"));
    OK(disconnect());
    start();
    IS_GONE(name);
    GETS(0, "lasting");
}
