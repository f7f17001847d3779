/* MQPUT and MQPUT1. */
#include "mqi.h"

#include <errno.h>
#include <pwd.h>

static void put_one(const char *name, MQLONG options, const char *body) {
    MQOD od = od_for(name);
    MQMD md = default_md;
    MQPMO pmo = default_pmo;
    pmo.Options = options;
    MQPUT1(hconn, &od, &md, &pmo, strlen(body), (void *)body, &cc, &rc);
}

CASE(each_bad_option_or_field_has_its_own_reason) {
    MQMD md = default_md;
    start();
    FAILS(MQRC_OPTIONS_ERROR, put(MQPMO_SYNCPOINT | MQPMO_NO_SYNCPOINT, "x"));
    FAILS(MQRC_OPTIONS_ERROR, put(MQPMO_NO_CONTEXT | MQPMO_DEFAULT_CONTEXT, "x"));
    FAILS(MQRC_OPTIONS_ERROR, put(MQPMO_ALTERNATE_USER_AUTHORITY, "x"));
    FAILS(MQRC_PRIORITY_ERROR, put_as(MD_WITH(Priority, -5), 0, "x"));
    FAILS(MQRC_EXPIRY_ERROR, put_as(MD_WITH(Expiry, 0), 0, "x"));
    FAILS(MQRC_EXPIRY_ERROR, put_as(MD_WITH(Expiry, -2), 0, "x"));
    FAILS(MQRC_MISSING_REPLY_TO_Q, put_as(MD_WITH(MsgType, MQMT_REQUEST), 0, "x"));
    FAILS(MQRC_MISSING_REPLY_TO_Q, put_as(MD_WITH(Report, MQRO_EXCEPTION), 0, "x"));
    FAILS(MQRC_MSG_TYPE_ERROR, put_as(MD_WITH(MsgType, 0), 0, "x"));
    FAILS(MQRC_FEEDBACK_ERROR, put_as(MD_WITH(Feedback, -1), 0, "x"));
    FAILS(MQRC_PERSISTENCE_ERROR, put_as(MD_WITH(Persistence, 7), 0, "x"));
    FAILS(MQRC_BUFFER_LENGTH_ERROR, put_bytes(&md, 0, "x", -1));
    EQUAL(depth(), 0);
}

CASE(put1_opens_puts_and_closes) {
    start();
    FAILS(MQRC_UNKNOWN_OBJECT_NAME, put_one("NOWHERE", 0, "x"));
    FAILS(MQRC_OPTIONS_ERROR, put_one("Q", MQPMO_LOGICAL_ORDER, "x"));
    OK(put_one("Q", MQPMO_SYNCPOINT, "undone"));
    OK(put_one("Q", MQPMO_NO_SYNCPOINT, "kept"));
    OK(back_out());
    EQUAL(inquire(MQIA_OPEN_OUTPUT_COUNT), 1);
    GETS(0, "kept");
    IS_EMPTY();
    OK(set_attribute(MQIA_INHIBIT_PUT, MQQA_PUT_INHIBITED));
    FAILS(MQRC_PUT_INHIBITED, put_one("Q", 0, "x"));
}

CASE(a_generated_msg_id_is_written_back_and_so_is_sent_again) {
    MQMD md = default_md;
    start();
    OK(put_bytes(&md, 0, "first", 5));
    MQMD first = md;
    CHECK(memcmp(md.MsgId, "AMQ QM1         ", 16) == 0 && memcmp(md.CorrelId, MQCI_NONE, 24) == 0);
    OK(put_bytes(&md, 0, "again", 5));
    CHECK(memcmp(md.MsgId, first.MsgId, 24) == 0);
    OK(put_bytes(&md, MQPMO_NEW_MSG_ID | MQPMO_NEW_CORREL_ID, "fresh", 5));
    CHECK(memcmp(md.MsgId, first.MsgId, 24) != 0 && memcmp(md.CorrelId, MQCI_NONE, 24) != 0);
    crash_and_reconnect();
    md = default_md;
    OK(put_bytes(&md, 0, "later", 5));
    CHECK(memcmp(md.MsgId, first.MsgId, 24) != 0);
    memset(md.MsgId, ' ', 24);
    OK(put_bytes(&md, 0, "blank", 5));
    EQUAL(md.MsgId[0], ' ');
}

CASE(the_getter_sees_defaults_resolved_and_the_putter_does_not) {
    MQMD md = MD_WITH_ID(ReplyToQ, "NEED.NOT.EXIST");
    md.MsgType = MQMT_REQUEST, md.BackoutCount = 9, md.Encoding = 12345, md.Feedback = MQFB_QUIT;
    memcpy(md.Format, "OWN     ", 8);
    MQSC("ALTER QLOCAL(Q) DEFPRTY(4)");
    start();
    OK(put_bytes(&md, 0, "x", 1));
    CHECK(md.Priority == MQPRI_PRIORITY_AS_Q_DEF && md.Persistence == MQPER_PERSISTENCE_AS_Q_DEF);
    GETS(0, "x");
    CHECK(got.Priority == 4 && got.Persistence == MQPER_PERSISTENT && got.CodedCharSetId == 1208);
    CHECK(got.MsgType == MQMT_REQUEST && got.BackoutCount == 0 && got.Encoding == 12345);
    CHECK(got.Feedback == MQFB_QUIT && got.Expiry == MQEI_UNLIMITED);
    HOLDS(got.Format, "OWN"), HOLDS(got.ReplyToQ, "NEED.NOT.EXIST"), HOLDS(got.ReplyToQMgr, "QM1");
}

static void utc_now(char stamp[15]) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(stamp, 15, "%Y%m%d%H%M%S", gmtime(&now.tv_sec));
}

CASE(default_context_says_who_put_the_message_and_when) {
    char before[15], stamp[15], after[15], user[13];
    MQMD md = MD_WITH_ID(UserIdentifier, "impostor");
    snprintf(user, sizeof user, "%s", getpwuid(geteuid())->pw_name);
    utc_now(before);
    start();
    OK(put_bytes(&md, 0, "x", 1));
    utc_now(after);
    GETS(0, "x");
    HOLDS(got.UserIdentifier, user), HOLDS(md.UserIdentifier, user);
    HOLDS(got.PutApplName, program_invocation_short_name);
    EQUAL(got.PutApplType, MQAT_UNIX);
    snprintf(stamp, sizeof stamp, "%.8s%.6s", got.PutDate, got.PutTime);
    CHECK(strcmp(before, stamp) <= 0 && strcmp(stamp, after) <= 0);

    OK(put_as(md, MQPMO_NO_CONTEXT, "anonymous"));
    GETS(0, "anonymous");
    HOLDS(got.UserIdentifier, ""), HOLDS(got.PutApplName, ""), HOLDS(got.PutDate, "");
    EQUAL(got.PutApplType, MQAT_NO_CONTEXT);
}

static void pass_on(MQHOBJ source, MQLONG options) {
    MQMD md = default_md;
    MQPMO pmo = default_pmo;
    pmo.Options = options, pmo.Context = source;
    MQPUT(hconn, queue, &md, &pmo, 1, (void *)"x", &cc, &rc);
}

CASE(context_is_set_or_passed_only_through_handles_opened_for_it) {
    MQMD md = default_md;
    memcpy(md.UserIdentifier, "someone     ", 12), memcpy(md.PutDate, "19991231", 8);
    start();
    FAILS(MQRC_NOT_OPEN_FOR_PASS_ALL, put(MQPMO_PASS_ALL_CONTEXT, "x"));
    FAILS(MQRC_NOT_OPEN_FOR_PASS_IDENT, put(MQPMO_PASS_IDENTITY_CONTEXT, "x"));
    FAILS(MQRC_NOT_OPEN_FOR_SET_ALL, put(MQPMO_SET_ALL_CONTEXT, "x"));
    FAILS(MQRC_NOT_OPEN_FOR_SET_IDENT, put(MQPMO_SET_IDENTITY_CONTEXT, "x"));
    MQHOBJ plain = queue;
    OK(open_queue("Q", EVERY_ACCESS | MQOO_SAVE_ALL_CONTEXT | MQOO_SET_ALL_CONTEXT));
    FAILS(MQRC_CONTEXT_HANDLE_ERROR, pass_on(plain, MQPMO_PASS_ALL_CONTEXT));
    OK(put_as(md, MQPMO_SET_ALL_CONTEXT, "x"));
    GETS(MQGMO_BROWSE_FIRST, "x");
    FAILS(MQRC_CONTEXT_NOT_AVAILABLE, pass_on(queue, MQPMO_PASS_ALL_CONTEXT));
    GETS(0, "x");
    OK(pass_on(queue, MQPMO_PASS_ALL_CONTEXT));
    GETS(0, "x");
    HOLDS(got.UserIdentifier, "someone"), HOLDS(got.PutDate, "19991231");
    OK(pass_on(queue, MQPMO_PASS_IDENTITY_CONTEXT));
    OK(put_as(md, MQPMO_SET_IDENTITY_CONTEXT, "x"));
    for (int i = 0; i < 2; i++) {
        GETS(0, "x");
        HOLDS(got.UserIdentifier, "someone");
        CHECK(got.PutDate[0] == '2' && got.PutApplType == MQAT_UNIX);
    }
}

CASE(a_full_queue_refuses_and_the_unit_of_work_goes_on) {
    MQSC("ALTER QLOCAL(Q) MAXDEPTH(2)");
    start();
    OK(put(0, "one"));
    OK(put(MQPMO_SYNCPOINT, "two"));
    FAILS(MQRC_Q_FULL, put(MQPMO_SYNCPOINT, "refused"));
    OK(commit());
    GETS(MQGMO_SYNCPOINT, "one");
    OK(put(0, "three"));
    OK(back_out());
    EQUAL(depth(), 3);
}

CASE(the_queue_and_the_queue_manager_each_limit_length) {
    start();
    OK(put_pattern(MQPER_PERSISTENT, 0, 1, 4 * MIB));
    MQSC("ALTER QLOCAL(Q) MAXMSGL(10)");
    OK(put(0, "just right"));
    FAILS(MQRC_MSG_TOO_BIG_FOR_Q, put(0, "one too big"));
    MQSC("ALTER QLOCAL(Q) MAXMSGL(104857600)");
    FAILS(MQRC_MSG_TOO_BIG_FOR_Q_MGR, put_pattern(MQPER_PERSISTENT, 0, 1, 4 * MIB + 1));
    OK(get_pattern(0, 1, 4 * MIB));
}

static void put_the_extremes(MQLONG persistence) {
    MQMD md = MD_WITH(Persistence, persistence);
    MQSC("ALTER QMGR MAXMSGL(104857600)\nALTER QLOCAL(Q) MAXMSGL(104857600)");
    start();
    FAILS(MQRC_MSG_TOO_BIG_FOR_Q, put_pattern(persistence, 0, 1, 100 * MIB + 1));
    OK(put_pattern(persistence, 0, 1, 100 * MIB));
    OK(put_bytes(&md, 0, NULL, 0));
}

static void get_the_extremes(MQLONG persistence) {
    OK(get_pattern(0, 1, 100 * MIB));
    OK(get_bytes(default_md, 0, NULL, 0));
    CHECK(length == 0 && got.Persistence == persistence);
    IS_EMPTY();
}

CASE(the_largest_and_smallest_persistent_messages_survive_a_crash) {
    put_the_extremes(MQPER_PERSISTENT);
    crash_and_reconnect();
    get_the_extremes(MQPER_PERSISTENT);
}

CASE(the_largest_and_smallest_non_persistent_messages_come_back) {
    put_the_extremes(MQPER_NOT_PERSISTENT);
    get_the_extremes(MQPER_NOT_PERSISTENT);
}

CASE(only_persistent_messages_outlive_the_queue_manager) {
    MQSC("DEFINE QLOCAL(FLEETING) DEFPSIST(NO)");
    start();
    OK(put(0, "by default"));
    OK(put_as(MD_WITH(Persistence, MQPER_NOT_PERSISTENT), 0, "lost"));
    OK(open_queue("FLEETING", MQOO_OUTPUT));
    OK(put(0, "lost"));
    OK(put_as(MD_WITH(Persistence, MQPER_PERSISTENT), 0, "by request"));
    restart_and_reconnect();
    GETS(0, "by default");
    IS_EMPTY();
    OK(open_queue("FLEETING", MQOO_INPUT_SHARED));
    GETS(0, "by request");
    IS_EMPTY();
}
