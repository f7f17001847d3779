/* Locks, marks and tokens, and the options of MQGET that go with them. */
#include "items.h"

enum {
    LOCK = MQGMO_LOCK,
    UNDER_CURSOR = MQGMO_MSG_UNDER_CURSOR,
    AGAIN = MQGMO_BROWSE_MSG_UNDER_CURSOR,
    UNMARKED = MQGMO_BROWSE_FIRST | MQGMO_UNMARKED_BROWSE_MSG,
    MARK = MQGMO_MARK_BROWSE_HANDLE,
    MARK_FOR_ALL = MQGMO_MARK_BROWSE_CO_OP,
};

static MQHOBJ other;

static void start_with_two(MQLONG open_options) {
    start();
    OK(put(0, "one"));
    OK(put(0, "two"));
    queue = another_handle(open_options), other = another_handle(open_options);
}

#define OTHER_SEES(expected) ON(other, TAKES(FIRST, expected))

CASE(a_lock_hides_one_message_until_the_browse_moves_on) {
    start_with_two(0);
    WARNS(MQRC_NO_MSG_LOCKED, take(MQGMO_UNLOCK));
    OTHER_SEES("one");
    TAKES(FIRST | LOCK, "one");
    ON(other, FAILS(MQRC_NO_MSG_UNDER_CURSOR, take(UNDER_CURSOR)); FAILS(MQRC_NO_MSG_UNDER_CURSOR, take(AGAIN)));
    OK(commit());
    OK(back_out());
    OTHER_SEES("two");
    EQUAL(depth(), 2);
    TAKES(NEXT | LOCK, "two");
    OTHER_SEES("one");
    ON(other, FINDS_NOTHING(NEXT));
    FINDS_NOTHING(NEXT);
    ON(other, TAKES(NEXT, "two"));
    TAKES(FIRST | LOCK, "one");
    TAKES(FIRST, "one");
    OTHER_SEES("one");
}

CASE(a_lock_ends_with_unlock_removal_or_close) {
    start_with_two(0);
    TAKES(FIRST | LOCK, "one");
    OK(take(MQGMO_UNLOCK | MQGMO_NO_SYNCPOINT));
    OTHER_SEES("one");
    TAKES(AGAIN | LOCK, "one");
    OTHER_SEES("two");
    TAKES(UNDER_CURSOR | MQGMO_SYNCPOINT, "one");
    OK(back_out());
    OTHER_SEES("one");
    WARNS(MQRC_NO_MSG_LOCKED, take(MQGMO_UNLOCK));
    TAKES(FIRST | LOCK, "one");
    OK(close_queue(0));
    OTHER_SEES("one");
}

CASE(a_lock_outlasts_a_short_buffer_and_a_refusal) {
    start_with_two(0);
    WARNS(MQRC_TRUNCATED_MSG_FAILED, take_short(1, FIRST | LOCK));
    OTHER_SEES("one");
    WARNS(MQRC_TRUNCATED_MSG_ACCEPTED, take_short(1, FIRST | LOCK | MQGMO_ACCEPT_TRUNCATED_MSG));
    const MQLONG options[] = {UNDER_CURSOR, AGAIN | LOCK, NEXT | LOCK};
    for (int i = 0; i < COUNT(options); i++) {
        WARNS(MQRC_TRUNCATED_MSG_FAILED, take_short(1, options[i]));
        OTHER_SEES("two");
    }
    FAILS(MQRC_INCONSISTENT_BROWSE, take(NEXT | IN_ORDER));
    OTHER_SEES("two");
    TAKES(UNDER_CURSOR, "one");
}

static void lock_and_die(void) {
    start();
    TAKES(FIRST | LOCK, "one");
    raise(SIGKILL);
}

CASE(the_end_of_a_lock_wakes_a_getter) {
    start();
    OK(put(0, "one"));
    EQUAL(status_of(in_child(lock_and_die)), SIGKILL);
    TAKES(FIRST | LOCK | MQGMO_WAIT, "one");
    pthread_t thread = waiting_for("one", flagged(0), MQMO_NONE, 0);
    STILL_WAITS();
    OK(take(MQGMO_UNLOCK));
    WAKES(thread);
}

CASE(the_cursor_ignores_matches_and_loses_an_expired_message) {
    start_with_two(0);
    FAILS(MQRC_NO_MSG_UNDER_CURSOR, take(UNDER_CURSOR | MQGMO_WAIT));
    TAKES(NEXT, "one");
    OK(take_matching(item("OTHER", 9, 0, 0), MQMO_MATCH_GROUP_ID | MQMO_MATCH_MSG_SEQ_NUMBER, UNDER_CURSOR));
    GOT("one");
    TAKES(NEXT, "two");
    OK(put_as(MD_WITH(Expiry, 10), 0, "brief"));
    /* On a busy machine it may have expired already. */
    take(NEXT | LOCK);
    if (rc == MQRC_NO_MSG_AVAILABLE) TAKES(UNDER_CURSOR, "two");
    sleep_ms(1100);
    FAILS(MQRC_NO_MSG_UNDER_CURSOR, take(AGAIN));
}

CASE(a_handles_mark_is_its_own_and_goes_when_the_message_is_taken) {
    start_with_two(0);
    TAKES(UNMARKED | MARK, "one");
    TAKES(UNMARKED | MARK, "two");
    FINDS_NOTHING(UNMARKED);
    ON(other, TAKES(UNMARKED, "one"));
    OK(put_as(MD_WITH(Priority, 9), 0, "urgent"));
    TAKES(UNMARKED | MARK, "urgent");
    TAKES(AGAIN | MQGMO_UNMARK_BROWSE_HANDLE, "urgent");
    TAKES(UNMARKED, "urgent");
    TAKES(0, "urgent");
    ON(other, TAKES(MQGMO_SYNCPOINT, "one"));
    FINDS_NOTHING(UNMARKED);
    OK(back_out());
    TAKES(UNMARKED, "one");
}

CASE(a_cooperative_mark_is_shared_until_the_last_handle_closes) {
    start_with_two(MQOO_CO_OP);
    MQHOBJ loner = another_handle(0);
    ON(loner, FAILS(MQRC_OPTIONS_ERROR, take(FIRST | MARK_FOR_ALL)));
    TAKES(UNMARKED | MARK_FOR_ALL, "one");
    ON(other, TAKES(UNMARKED | MARK_FOR_ALL, "two"));
    FINDS_NOTHING(UNMARKED);
    ON(loner, TAKES(UNMARKED, "one"));
    WARNS(MQRC_MSG_MARKED_BROWSE_CO_OP, take(FIRST | MARK_FOR_ALL));
    ON(other, TAKES(AGAIN | MQGMO_UNMARK_BROWSE_CO_OP, "two"));
    TAKES(UNMARKED, "two");
    OK(close_queue(0));
    queue = other;
    TAKES(UNMARKED, "two");
    OK(close_queue(0));
    queue = another_handle(MQOO_CO_OP);
    TAKES(UNMARKED, "one");
}

CASE(a_cooperative_mark_lapses_after_markint) {
    MQSC("ALTER QMGR MARKINT(300)");
    start();
    OK(put(0, "one"));
    queue = another_handle(MQOO_CO_OP);
    long began = now_ms();
    TAKES(UNMARKED | MARK_FOR_ALL, "one");
    MQSC("ALTER QMGR MARKINT(NOLIMIT)");
    TAKES(UNMARKED | MARK_FOR_ALL | MQGMO_WAIT, "one");
    CHECK(now_ms() - began >= 299 && now_ms() - began < PATIENCE_MS / 2);
    sleep_ms(400);
    FINDS_NOTHING(UNMARKED);
}

CASE(a_token_names_one_message_to_any_handle) {
    start_with_two(0);
    TAKES(FIRST, "one");
    TAKES(NEXT, "two");
    queue = other;
    OK(take_matching(flagged(0), MQMO_MATCH_MSG_TOKEN, MQGMO_SYNCPOINT));
    GOT("two");
    FAILS(MQRC_NO_MSG_AVAILABLE, take_matching(flagged(0), MQMO_MATCH_MSG_TOKEN, 0));
    OK(back_out());
    gmo.MsgToken[0] ^= 1;
    FAILS(MQRC_NO_MSG_AVAILABLE, take_matching(flagged(0), MQMO_MATCH_MSG_TOKEN, 0));
    gmo.MsgToken[0] ^= 1;
    OK(take_matching(flagged(0), MQMO_MATCH_MSG_TOKEN, 0));
    GOT("two");
    gmo.Version = MQGMO_VERSION_2;
    FAILS(MQRC_WRONG_GMO_VERSION, MQGET(hconn, queue, &got, &gmo, sizeof text, text, &length, &cc, &rc));
}

CASE(syncpoint_if_persistent_follows_each_group) {
    const MQLONG options = IN_ORDER | MQGMO_SYNCPOINT_IF_PERSISTENT;
    start();
    for (int persistence = 0; persistence < 2; persistence++) {
        MQMD md = flagged(IN_GROUP);
        md.Persistence = persistence;
        OK(put_item(md, MQPMO_LOGICAL_ORDER, "head"));
        md.MsgFlags = LAST_IN_GROUP;
        OK(put_item(md, MQPMO_LOGICAL_ORDER, "tail"));
        TAKES(options, "head");
        OK(back_out());
        if (persistence == MQPER_PERSISTENT) TAKES(options, "head");
        TAKES(options, "tail");
    }
}

CASE(quiescing_fails_only_the_calls_that_ask) {
    start_with_two(0);
    OK(put_next(IN_GROUP, 0, "head"));
    SHELL("endmqm -c QM1 >/dev/null");
    EVENTUALLY(has_status("Quiescing"));
    FAILS(MQRC_Q_MGR_QUIESCING, take(MQGMO_FAIL_IF_QUIESCING));
    FAILS(MQRC_Q_MGR_QUIESCING, take(FIRST | MQGMO_FAIL_IF_QUIESCING));
    FAILS(MQRC_Q_MGR_QUIESCING, put_next(LAST_IN_GROUP, MQPMO_FAIL_IF_QUIESCING, "tail"));
    OK(put_next(LAST_IN_GROUP, 0, "tail"));
    TAKES(0, "one");
}

CASE(options_that_do_not_go_together_are_refused) {
    enum { IF_PERSISTENT = MQGMO_SYNCPOINT_IF_PERSISTENT, UNLOCK = MQGMO_UNLOCK };
    const MQLONG refused[] = {
        MQGMO_SYNCPOINT | IF_PERSISTENT, MQGMO_NO_SYNCPOINT | IF_PERSISTENT, FIRST | NEXT, NEXT | AGAIN,
        AGAIN | UNDER_CURSOR, MQGMO_SYNCPOINT | AGAIN, MQGMO_SYNCPOINT | LOCK, MQGMO_SYNCPOINT | UNLOCK,
        IF_PERSISTENT | FIRST, IF_PERSISTENT | COMPLETE, IF_PERSISTENT | UNLOCK, LOCK, LOCK | UNDER_CURSOR,
        UNLOCK | FIRST, UNLOCK | MQGMO_WAIT, UNLOCK | MQGMO_ACCEPT_TRUNCATED_MSG, MARK, MQGMO_UNMARKED_BROWSE_MSG,
        FIRST | MARK | MARK_FOR_ALL, FIRST | MARK | LOCK, FIRST | MARK | IN_ORDER, UNMARKED | COMPLETE,
    };
    start_with_two(MQOO_CO_OP);
    for (int i = 0; i < COUNT(refused); i++) {
        take(refused[i]);
        if (cc != MQCC_FAILED || rc != MQRC_OPTIONS_ERROR) FAIL("options %#x gave %d", refused[i], rc);
    }
    EQUAL(depth(), 2);
}
