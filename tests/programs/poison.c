/* Messages that keep being backed out. Q has BOTHRESH(1), so the third backout moves one to BOQ. */
#include "queues.h"

enum { BACKOUTS_TO_MOVE = 3 };

#define START(more)                                                                            \
    do {                                                                                       \
        MQSC("DEF QL(BOQ)\nALT QL(Q) BOTHRESH(1) BOQNAME(BOQ)\n" more);                        \
        start();                                                                               \
    } while (0)

static void fail_on_next(int times) {
    for (int i = 0; i < times; i++) {
        OK(take(queue, MQGMO_SYNCPOINT));
        OK(back_out());
    }
}

static void put_poison(void) {
    OK(put_as(string_md(), 0, "poison"));
    fail_on_next(BACKOUTS_TO_MOVE);
}

static void put_group(MQLONG flag, MQLONG last_flag) {
    const char *items[] = {"one", "two", "three"};
    for (int i = 0; i < COUNT(items); i++) {
        MQMD md = string_md();
        md.MsgFlags = i == COUNT(items) - 1 ? last_flag : flag;
        OK(put_as(md, MQPMO_LOGICAL_ORDER | MQPMO_SYNCPOINT, items[i]));
    }
    OK(commit());
}

CASE(a_message_moves_unchanged_once_it_has_been_seen_above_the_threshold) {
    START("ALT QL(Q) BOTHRESH(2)");
    for (MQLONG persistence = MQPER_NOT_PERSISTENT; persistence <= MQPER_PERSISTENT; persistence++) {
        MQMD md = string_md();
        md.Persistence = persistence;
        md.Priority = 6;
        md.Expiry = 6000;
        md.Report = MQRO_COD;
        SET(md.ReplyToQ, "Q");
        SET(md.CorrelId, "mine");
        OK(put_bytes(&md, 0, "poison", 6));
        OK(put(0, "sound"));
        for (int count = 0; count <= 3; count++) {
            GETS(MQGMO_SYNCPOINT, "poison");
            EQUAL(got.BackoutCount, count);
            OK(back_out());
        }
        GETS(0, "sound");
        IS_EMPTY();
        OK(take_from("BOQ", MQGMO_WAIT));
        TOOK(0, "poison");
        SAME_ID(got.MsgId, md.MsgId);
        SAME_ID(got.CorrelId, md.CorrelId);
        CHECK(got.Persistence == persistence && got.Priority == 6 && got.Expiry > 0 && got.Expiry <= 6000);
        CHECK(memcmp(got.PutTime, md.PutTime, sizeof md.PutTime) == 0 && got.BackoutCount == 0);
        HOLDS(got.PutApplName, "poison");
        OK(get(0));
        EQUAL(got.Feedback, MQFB_COD);
    }
}

CASE(nothing_moves_without_both_attributes_or_from_a_transmission_queue) {
    START("DEF QL(NAMELESS) BOTHRESH(1)\nDEF QL(BOUNDLESS) BOQNAME(BOQ)\nDEF QL(X) LIKE(Q) USAGE(XMITQ)");
    const char *names[] = {"NAMELESS", "BOUNDLESS", "X"};
    for (int i = 0; i < COUNT(names); i++) {
        OK(open_queue(names[i], EVERY_ACCESS));
        put_poison();
        fail_on_next(2);
        EQUAL(depth(), 1);
    }
}

CASE(a_group_or_a_segmented_message_moves_whole) {
    START("");
    put_group(MQMF_MSG_IN_GROUP, MQMF_LAST_MSG_IN_GROUP);
    put_group(MQMF_SEGMENT, MQMF_LAST_SEGMENT);
    OK(put(0, "sound"));
    fail_on_next(BACKOUTS_TO_MOVE);
    EQUAL(depth(), 4);
    fail_on_next(BACKOUTS_TO_MOVE);
    GETS(0, "sound");
    EVENTUALLY(depth_of("BOQ") == 6);
    const char *expected[] = {"one", "two", "three", "onetwothree"};
    OK(open_queue("BOQ", MQOO_INPUT_SHARED));
    for (int i = 0; i < COUNT(expected); i++) {
        MQGMO gmo = default_gmo;
        MQMD md = string_md();
        gmo.Version = MQGMO_VERSION_2;
        gmo.Options = MQGMO_LOGICAL_ORDER | MQGMO_COMPLETE_MSG | MQGMO_ALL_MSGS_AVAILABLE | MQGMO_WAIT;
        gmo.WaitInterval = PATIENCE_MS;
        memset(text, 0, sizeof text);
        OK(MQGET(hconn, queue, &md, &gmo, sizeof text, text, &length, &cc, &rc));
        GOT(expected[i]);
    }
}

CASE(a_group_that_does_not_fit_is_never_split) {
    START("ALT QL(BOQ) MAXDEPTH(2)");
    put_group(MQMF_MSG_IN_GROUP, MQMF_LAST_MSG_IN_GROUP);
    fail_on_next(BACKOUTS_TO_MOVE);
    for (int number = 1; number <= 3; number++) {
        TAKES_DEAD_LETTER(MQRC_BACKOUT_THRESHOLD_REACHED, "Q");
        EQUAL(got.MsgSeqNumber, number);
    }
    CHECK(depth() == 0 && depth_of("BOQ") == 0);
}

static void becomes_a_dead_letter(void) {
    put_poison();
    TAKES_DEAD_LETTER(MQRC_BACKOUT_THRESHOLD_REACHED, "Q");
    HOLDS(taken.dlh.DestQMgrName, "QM1");
    HOLDS(taken.dlh.Format, MQFMT_STRING);
    CHECK(taken.dlh.Encoding == MQENC_NATIVE && taken.dlh.CodedCharSetId == 1208);
    EQUAL(taken.dlh.PutApplType, MQAT_QMGR);
    TOOK(172, "poison");
    IS_EMPTY();
}

CASE(the_dead_letter_queue_takes_what_the_backout_queue_cannot) {
    START("ALT QL(BOQ) PUT(DISABLED)");
    becomes_a_dead_letter();
    MQSC("ALT QL(BOQ) PUT(ENABLED) MAXMSGL(5)");
    becomes_a_dead_letter();
    MQSC("DELETE QL(BOQ)");
    becomes_a_dead_letter();
    MQSC("DEF QA(BOQ) TARGET(Q)");
    becomes_a_dead_letter();
}

CASE(a_message_that_no_target_takes_stays_until_one_does) {
    START("ALT QL(BOQ) MAXDEPTH(0)\nALT QMGR DEADQ(' ')");
    put_poison();
    GETS(MQGMO_BROWSE_FIRST, "poison");
    EQUAL(got.BackoutCount, BACKOUTS_TO_MOVE);
    MQSC("ALT QL(BOQ) MAXDEPTH(1)");
    fail_on_next(1);
    OK(take_from("BOQ", MQGMO_WAIT));
    IS_EMPTY();
}

CASE(the_backout_queue_may_be_remote) {
    START("DEF QL(QM2) USAGE(XMITQ)\nDEF QR(R) RNAME(THERE) RQMNAME(QM2)\nALT QL(Q) BOQNAME(R)");
    put_poison();
    OK(take_from("QM2", MQGMO_WAIT));
    HOLDS(taken.xqh.RemoteQName, "THERE");
    TOOK(sizeof(MQXQH), "poison");
}

static void get_and_die(void) {
    start();
    OK(get(MQGMO_SYNCPOINT | MQGMO_WAIT));
    raise(SIGKILL);
}

CASE(a_message_that_kills_its_readers_moves) {
    START("");
    OK(put(0, "poison"));
    for (int i = 0; i < BACKOUTS_TO_MOVE; i++) EQUAL(status_of(in_child(get_and_die)), SIGKILL);
    OK(take_from("BOQ", MQGMO_WAIT));
    IS_EMPTY();
}

CASE(the_queue_managers_own_end_moves_nothing) {
    START("");
    OK(put(0, "innocent"));
    fail_on_next(BACKOUTS_TO_MOVE - 1);
    GETS(MQGMO_SYNCPOINT, "innocent");
    OK(put_to("BOQ", default_md, 0, "makes the get durable"));
    crash_and_reconnect();
    GETS(MQGMO_SYNCPOINT, "innocent");
    restart_and_reconnect();
    EQUAL(depth_of("BOQ"), 1);
    fail_on_next(1);
    EVENTUALLY(depth_of("BOQ") == 2);
}

enum { GROUPS = 60 };
static volatile int *backouts;

static void fail_on_everything(void) {
    start();
    for (; get(MQGMO_SYNCPOINT), cc == MQCC_OK; ++*backouts) back_out();
    *backouts = GROUPS * BACKOUTS_TO_MOVE;
}

CASE(a_crash_leaves_each_group_on_one_queue_or_the_other) {
    START("");
    backouts = shared_memory(sizeof *backouts);
    for (int i = 0; i < GROUPS; i++) put_group(MQMF_MSG_IN_GROUP, MQMF_LAST_MSG_IN_GROUP);
    for (int round = 0; round < 6; round++) {
        pid_t queue_manager = queue_manager_pid();
        CHECK(queue_manager > 0);
        *backouts = 0;
        pid_t reader = in_child(fail_on_everything);
        for (long give_up = now_ms() + PATIENCE_MS; *backouts < 5 + round; usleep(50)) CHECK(now_ms() < give_up);
        EQUAL(kill(queue_manager, SIGKILL), 0);
        EQUAL(status_of(reader), 0);
        EVENTUALLY(has_status("Ended unexpectedly"));
        start();
        EQUAL(depth() + depth_of("BOQ"), 3 * GROUPS);
        EQUAL(depth() % 3, 0);
    }
    CHECK(depth_of("BOQ") > 0);
}

CASE(messages_that_only_share_a_reused_descriptor_do_not_move_together) {
    START("");
    MQMD md = string_md();
    for (int i = 0; i < 4; i++) {
        md.MsgFlags = MQMF_SEGMENTATION_ALLOWED;
        OK(put_bytes(&md, MQPMO_NEW_MSG_ID, "whole", 5));
    }
    fail_on_next(BACKOUTS_TO_MOVE);
    EVENTUALLY(depth_of("BOQ") == 1);
    EQUAL(depth(), 3);
}

CASE(a_reader_in_logical_order_goes_on_when_the_rest_of_its_group_has_moved) {
    enum { IN_ORDER = MQGMO_SYNCPOINT | MQGMO_LOGICAL_ORDER };
    START("");
    put_group(MQMF_MSG_IN_GROUP, MQMF_LAST_MSG_IN_GROUP);
    OK(put(0, "sound"));
    MQGMO gmo = default_gmo;
    gmo.Version = MQGMO_VERSION_2, gmo.Options = IN_ORDER | MQGMO_WAIT, gmo.WaitInterval = PATIENCE_MS;
    gmo.MatchOptions = MQMO_NONE;
    for (int i = 0; i <= BACKOUTS_TO_MOVE + 1; i++) {
        got = string_md();
        memset(text, 0, sizeof text);
        OK(MQGET(hconn, queue, &got, &gmo, sizeof text - 1, text, &length, &cc, &rc));
        GOT(i == 0 ? "one" : i <= BACKOUTS_TO_MOVE ? "two" : "sound");
        OK(i == 0 ? commit() : back_out());
    }
    EQUAL(depth_of("BOQ"), 2);
}
