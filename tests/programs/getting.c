/* MQGET: order, matching, browsing, truncation and expiry. */
#include "mqi.h"

#define GETS_AS(md, expected) do { OK(get_as(md, 0)); GOT(expected); } while (0)

static void put_mixed_priorities(void) {
    OK(put_as(MD_WITH(Priority, 0), 0, "low"));
    OK(put_as(MD_WITH(Priority, 9), 0, "high"));
    OK(put_as(MD_WITH(Priority, 5), 0, "middle"));
    WARNS(MQRC_PRIORITY_EXCEEDS_MAXIMUM, put_as(MD_WITH(Priority, 12), 0, "excessive"));
}

CASE(higher_priorities_come_first_even_after_a_crash) {
    start();
    for (int crashing = 0; crashing < 2; crashing++) {
        put_mixed_priorities();
        if (crashing) crash_and_reconnect();
        GETS(0, "high");
        GETS(0, "excessive");
        EQUAL(got.Priority, 12);
        GETS(0, "middle");
        GETS(0, "low");
    }
}

CASE(a_fifo_queue_ignores_priority_but_reports_it) {
    MQSC("ALTER QLOCAL(Q) MSGDLVSQ(FIFO)");
    start();
    put_mixed_priorities();
    GETS(0, "low");
    crash_and_reconnect();
    GETS(0, "high");
    EQUAL(got.Priority, 9);
    GETS(0, "middle");
    GETS(0, "excessive");
}

CASE(options_that_do_not_go_together_are_refused) {
    static const MQLONG refused[] = {
        MQGMO_SYNCPOINT | MQGMO_NO_SYNCPOINT,
        MQGMO_SYNCPOINT | MQGMO_SYNCPOINT_IF_PERSISTENT,
        MQGMO_BROWSE_FIRST | MQGMO_BROWSE_NEXT,
        MQGMO_BROWSE_NEXT | MQGMO_MSG_UNDER_CURSOR,
        MQGMO_BROWSE_FIRST | MQGMO_SYNCPOINT,
        MQGMO_BROWSE_FIRST | MQGMO_SYNCPOINT_IF_PERSISTENT,
        MQGMO_LOCK,
    };
    start();
    OK(put(0, "stays"));
    for (int i = 0; i < COUNT(refused); i++) FAILS(MQRC_OPTIONS_ERROR, get(refused[i]));
    FAILS(MQRC_BUFFER_LENGTH_ERROR, get_bytes(default_md, 0, text, -1));
    GETS(0, "stays");
}

static MQMD with_ids(const char *msg_id, const char *correl_id) {
    MQMD md = MD_WITH_ID(MsgId, msg_id);
    SET(md.CorrelId, correl_id);
    return md;
}

CASE(identifiers_select_alone_or_together) {
    start();
    OK(put_as(with_ids("A", "X"), 0, "ax"));
    OK(put_as(with_ids("B", "X"), 0, "bx"));
    OK(put_as(with_ids("A", "Y"), 0, "ay"));
    OK(put_as(with_ids("B", "Y"), 0, "by"));
    MQMD urgent = with_ids("C", "Y");
    urgent.Priority = 7;
    OK(put_as(urgent, 0, "urgent"));
    crash_and_reconnect();
    FAILS(MQRC_NO_MSG_AVAILABLE, get_as(with_ids("C", "X"), 0));
    GETS_AS(with_ids("B", "Y"), "by");
    GETS_AS(with_ids("", "Y"), "urgent");
    GETS_AS(with_ids("B", ""), "bx");
    GETS_AS(with_ids("A", ""), "ax");
    /* The descriptor now names the message just got: the classic slip in a loop. */
    FAILS(MQRC_NO_MSG_AVAILABLE, get_as(got, 0));
    GETS(0, "ay");
}

static void get_matching(MQLONG version, MQLONG match_options) {
    MQMD md = with_ids("A", "Y");
    MQGMO gmo = default_gmo;
    gmo.Version = version, gmo.MatchOptions = match_options;
    MQGET(hconn, queue, &md, &gmo, 2, text, &length, &cc, &rc);
}

CASE(match_options_count_from_version_two) {
    start();
    OK(put_as(with_ids("B", "X"), 0, "bx"));
    OK(put_as(with_ids("A", "X"), 0, "ax"));
    OK(put_as(with_ids("B", "Y"), 0, "by"));
    FAILS(MQRC_NO_MSG_AVAILABLE, get_matching(1, MQMO_NONE));
    FAILS(MQRC_MATCH_OPTIONS_ERROR, get_matching(2, 1 << 20));
    OK(get_matching(2, MQMO_MATCH_CORREL_ID));
    GOT("by");
    OK(get_matching(2, MQMO_MATCH_MSG_ID));
    GOT("ax");
    OK(get_matching(2, MQMO_NONE));
    GOT("bx");
}

CASE(identifiers_find_each_message_of_a_deep_queue) {
    enum { DEEP = 20000 };
    MQSC("ALTER QLOCAL(Q) MAXDEPTH(999999) DEFPSIST(NO)");
    start();
    char id[16];
    for (int i = 0; i < DEEP; i++) {
        sprintf(id, "%d", i);
        OK(put_as(with_ids(id, id), 0, id));
    }
    for (int i = DEEP; i-- > 0;) {
        sprintf(id, "%d", i);
        GETS_AS(i % 2 ? with_ids(id, "") : with_ids("", id), id);
    }
}

CASE(a_cursor_moves_on_and_misses_what_arrives_ahead_of_it) {
    start();
    OK(put(0, "one"));
    OK(put(0, "two"));
    GETS(MQGMO_BROWSE_NEXT, "one");
    OK(put_as(MD_WITH(Priority, 9), 0, "ahead"));
    GETS(MQGMO_BROWSE_NEXT, "two");
    FAILS(MQRC_NO_MSG_AVAILABLE, get(MQGMO_BROWSE_NEXT));
    GETS(MQGMO_BROWSE_MSG_UNDER_CURSOR, "two");
    OK(put(0, "three"));
    GETS(MQGMO_BROWSE_NEXT, "three");
    GETS(MQGMO_BROWSE_FIRST, "ahead");
    MQHOBJ first = queue;
    OK(open_queue("Q", MQOO_BROWSE));
    GETS(MQGMO_BROWSE_NEXT, "ahead");
    queue = first;
    GETS(MQGMO_BROWSE_NEXT, "one");
    EQUAL(depth(), 4);
}

CASE(the_message_under_the_cursor_can_be_taken_once) {
    start();
    OK(put(0, "one"));
    OK(put_as(with_ids("", "X"), 0, "two"));
    OK(put(0, "three"));
    FAILS(MQRC_NO_MSG_UNDER_CURSOR, get(MQGMO_MSG_UNDER_CURSOR));
    OK(get_as(with_ids("", "X"), MQGMO_BROWSE_FIRST));
    OK(get_as(with_ids("IS", "IGNORED"), MQGMO_MSG_UNDER_CURSOR));
    GOT("two");
    FAILS(MQRC_NO_MSG_UNDER_CURSOR, get(MQGMO_MSG_UNDER_CURSOR));
    FAILS(MQRC_NO_MSG_UNDER_CURSOR, get(MQGMO_BROWSE_MSG_UNDER_CURSOR));
    GETS(MQGMO_BROWSE_NEXT, "three");
    GETS(0, "one");
}

static void get_three_bytes(MQLONG options) {
    strcpy(text, "....");
    get_bytes(default_md, options, text, 3);
}

CASE(a_short_buffer_leaves_the_message_unless_truncation_is_accepted) {
    start();
    OK(put_as(with_ids("A", "X"), 0, "lengthy"));
    WARNS(MQRC_TRUNCATED_MSG_FAILED, get_three_bytes(0));
    GOT("len.");
    CHECK(length == 7 && got.MsgId[0] == 'A' && got.CodedCharSetId == 1208 && depth() == 1);
    WARNS(MQRC_TRUNCATED_MSG_ACCEPTED, get_three_bytes(MQGMO_ACCEPT_TRUNCATED_MSG | MQGMO_SYNCPOINT));
    GOT("len.");
    CHECK(length == 7 && depth() == 0);
    OK(back_out());
    GETS(0, "lengthy");
}

CASE(a_short_buffer_moves_the_cursor_only_if_truncation_is_accepted) {
    start();
    OK(put(0, "first"));
    OK(put(0, "second"));
    GETS(MQGMO_BROWSE_FIRST, "first");
    WARNS(MQRC_TRUNCATED_MSG_FAILED, get_three_bytes(MQGMO_BROWSE_NEXT));
    GETS(MQGMO_BROWSE_NEXT, "second");
    WARNS(MQRC_TRUNCATED_MSG_FAILED, get_three_bytes(MQGMO_BROWSE_FIRST));
    WARNS(MQRC_TRUNCATED_MSG_ACCEPTED, get_three_bytes(MQGMO_BROWSE_NEXT | MQGMO_ACCEPT_TRUNCATED_MSG));
    GETS(MQGMO_BROWSE_MSG_UNDER_CURSOR, "first");
    EQUAL(depth(), 2);
}

CASE(a_get_discards_the_expired_messages_that_it_meets) {
    start();
    OK(put_as(MD_WITH(Expiry, 1), 0, "brief"));
    OK(put_as(MD_WITH(Expiry, 36000), 0, "an hour"));
    sleep_ms(300);
    GETS(MQGMO_BROWSE_FIRST, "an hour");
    CHECK(got.Expiry < 36000 && got.Expiry > 36000 - PATIENCE_MS / 100);
    EQUAL(depth(), 1);
}

CASE(expiry_runs_on_while_the_queue_manager_is_down) {
    start();
    OK(put_as(MD_WITH(Expiry, 10), 0, "a second"));
    OK(put_as(MD_WITH(Expiry, 36000), 0, "an hour"));
    kill_queue_manager();
    sleep_ms(1200);
    start();
    GETS(0, "an hour");
    CHECK(got.Expiry <= 35990 && got.Expiry > 36000 - PATIENCE_MS / 100);
    IS_EMPTY();
}

CASE(expired_messages_neither_fill_a_queue_nor_stay_on_it) {
    MQSC("ALTER QLOCAL(Q) MAXDEPTH(3)");
    start();
    OK(put(0, "lasting"));
    for (int i = 0; i < 2; i++) OK(put_as(MD_WITH(Expiry, 1), 0, "brief"));
    sleep_ms(200);
    OK(put_as(MD_WITH(Expiry, 1), 0, "brief"));
    EVENTUALLY(depth() == 1);
    GETS(0, "lasting");
}
