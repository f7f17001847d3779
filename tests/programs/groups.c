/* Groups, and the order of their items. */
#include "items.h"

static void put_group(const char *id, const char *first, const char *second, const char *last) {
    OK(put_item(item(id, 1, 0, IN_GROUP), 0, first));
    OK(put_item(item(id, 2, 0, IN_GROUP), 0, second));
    OK(put_item(item(id, 3, 0, LAST_IN_GROUP), 0, last));
}

CASE(a_logical_put_assigns_the_group_the_number_and_the_offset) {
    start();
    OK(put_item(item("IGNORED", 7, 9, IN_GROUP), MQPMO_LOGICAL_ORDER, "one"));
    MQMD first = sent;
    IS_AT(sent, 1, 0);
    CHECK(memcmp(sent.GroupId, "IGNORED", 7) != 0 && !SAME(sent.GroupId, default_md.GroupId));
    OK(put_next(IN_GROUP | SEGMENT, 0, "tw"));
    IS_AT(sent, 2, 0);
    OK(put_next(IN_GROUP | LAST_SEGMENT, 0, "o"));
    IS_AT(sent, 2, 2);
    OK(put_next(LAST_IN_GROUP, 0, "three"));
    IS_AT(sent, 3, 0);
    CHECK(SAME(sent.GroupId, first.GroupId));
    OK(put_next(LAST_IN_GROUP, 0, "another"));
    IS_AT(sent, 1, 0);
    CHECK(!SAME(sent.GroupId, first.GroupId));
    OK(put_next(0, 0, "alone"));
    CHECK(SAME(sent.GroupId, default_md.GroupId));

    const struct { const char *body; char group, segment; } expected[] = {
        {"one", 'G', ' '}, {"tw", 'G', 'S'}, {"o", 'G', 'L'}, {"three", 'L', ' '}, {"another", 'L', ' '}, {"alone", ' ', ' '}};
    for (int i = 0; i < COUNT(expected); i++) {
        TAKES(IN_ORDER, expected[i].body);
        EQUAL(gmo.GroupStatus, expected[i].group);
        EQUAL(gmo.SegmentStatus, expected[i].segment);
        EQUAL(SAME(got.GroupId, first.GroupId), i < 4);
    }
    OK(close_queue(0));
}

CASE(bad_group_fields_and_old_structures_are_refused) {
    start();
    FAILS(MQRC_WRONG_MD_VERSION, put(MQPMO_LOGICAL_ORDER, "x"));
    FAILS(MQRC_WRONG_GMO_VERSION, get_as(flagged(0), IN_ORDER));
    FAILS(MQRC_WRONG_MD_VERSION, take_matching(default_md, MQMO_NONE, IN_ORDER));
    FAILS(MQRC_MSG_SEQ_NUMBER_ERROR, put_item(item("A", 0, 0, IN_GROUP), 0, "x"));
    FAILS(MQRC_MSG_SEQ_NUMBER_ERROR, put_item(item("A", 1000000000, 0, IN_GROUP), 0, "x"));
    FAILS(MQRC_OFFSET_ERROR, put_item(item("A", 1, -1, SEGMENT), 0, "x"));
    FAILS(MQRC_OFFSET_ERROR, put_item(item("A", 1, 0x7fffffff, SEGMENT), 0, "x"));
    FAILS(MQRC_SEGMENT_LENGTH_ZERO, put_item(flagged(SEGMENT), 0, ""));
    FAILS(MQRC_MSG_FLAGS_ERROR, put_item(flagged(0x800), 0, "x"));
    MQOD od = od_for("Q");
    MQMD md = flagged(IN_GROUP);
    MQPMO pmo = default_pmo;
    pmo.Options = MQPMO_LOGICAL_ORDER;
    FAILS(MQRC_OPTIONS_ERROR, MQPUT1(hconn, &od, &md, &pmo, 1, "x", &cc, &rc));
    EQUAL(depth(), 0);
    FAILS(MQRC_NO_MSG_AVAILABLE, get(COMPLETE | WHOLE_GROUP | ALL_SEGMENTS));
    OK(put_item(item("A", 1, 0x7ffffffe, LAST_SEGMENT), 0, "x"));
}

CASE(logical_order_starts_at_a_first_item_and_then_takes_only_the_next) {
    start();
    OK(put_item(item("B", 2, 0, LAST_IN_GROUP), 0, "b2"));
    OK(put_item(item("A", 3, 0, LAST_IN_GROUP), 0, "a3"));
    OK(put_item(item("S", 1, 2, LAST_SEGMENT), 0, "s2"));
    FINDS_NOTHING(IN_ORDER);
    OK(put_item(item("A", 1, 0, IN_GROUP), 0, "a1"));
    OK(put(0, "alone"));
    OK(put_item(item("B", 1, 0, IN_GROUP), 0, "b1"));
    TAKES(IN_ORDER, "a1");
    FINDS_NOTHING(IN_ORDER);
    OK(put_item(item("A", 2, 0, IN_GROUP), 0, "a2"));
    const char *rest[] = {"a2", "a3", "alone", "b1", "b2"};
    for (int i = 0; i < COUNT(rest); i++) TAKES(IN_ORDER, rest[i]);
    FINDS_NOTHING(IN_ORDER);
    TAKES(0, "s2");
}

CASE(matches_choose_an_item_but_may_not_contradict_logical_order) {
    start();
    put_group("A", "a1", "a2", "a3");
    put_group("B", "b1", "b2", "b3");
    OK(take_matching(item("B", 3, 0, 0), MQMO_MATCH_GROUP_ID | MQMO_MATCH_MSG_SEQ_NUMBER, FIRST));
    GOT("b3");
    OK(take_matching(item("", 2, 0, 0), MQMO_MATCH_GROUP_ID | MQMO_MATCH_MSG_SEQ_NUMBER, FIRST));
    GOT("a2");
    FAILS(MQRC_NO_MSG_AVAILABLE, take_matching(item("A", 1, 5, 0), MQMO_MATCH_OFFSET, 0));
    OK(take_matching(item("B", 1, 0, 0), MQMO_MATCH_GROUP_ID, IN_ORDER));
    GOT("b1");
    MQMD other = item("A", 3, 1, 0);
    SET(other.MsgId, "OTHER"), SET(other.CorrelId, "OTHER");
    TAKES(FIRST, "a1");
    const MQLONG matches[] = {MQMO_MATCH_GROUP_ID, MQMO_MATCH_MSG_SEQ_NUMBER, MQMO_MATCH_OFFSET,
                              MQMO_MATCH_MSG_ID,   MQMO_MATCH_CORREL_ID,      MQMO_MATCH_MSG_TOKEN};
    for (int i = 0; i < COUNT(matches); i++) FAILS(MQRC_MATCH_OPTIONS_ERROR, take_matching(other, matches[i], IN_ORDER));
    OK(take_matching(item("B", 2, 0, 0), matches[0] | matches[1] | matches[2], IN_ORDER));
    GOT("b2");
}

CASE(an_incomplete_group_is_skipped_but_only_at_its_start) {
    start();
    OK(put_item(item("A", 1, 0, IN_GROUP), 0, "a1"));
    OK(put_item(item("A", 2, 0, IN_GROUP | SEGMENT), 0, "a2"));
    OK(put_item(item("A", 3, 0, LAST_IN_GROUP), 0, "a3"));
    FINDS_NOTHING(WHOLE_GROUP);
    OK(put(0, "alone"));
    TAKES(WHOLE_GROUP, "alone");
    OK(put_item(item("A", 2, 2, IN_GROUP | LAST_SEGMENT), 0, "+"));
    MQHOBJ other = another_handle(0);
    TAKES(IN_ORDER | WHOLE_GROUP, "a1");
    ON(other, FINDS_NOTHING(WHOLE_GROUP));
    TAKES(IN_ORDER | WHOLE_GROUP | COMPLETE, "a2+");
    TAKES(IN_ORDER | WHOLE_GROUP, "a3");
}

CASE(a_put_that_breaks_off_fails_in_logical_order_and_warns_outside_it) {
    start();
    OK(put_next(IN_GROUP, 0, "1"));
    FAILS(MQRC_INCOMPLETE_GROUP, put_next(0, 0, "x"));
    FAILS(MQRC_INCOMPLETE_GROUP, put_next(SEGMENT, 0, "x"));
    ON(another_handle(0), OK(put_next(0, 0, "elsewhere")));
    OK(put_next(IN_GROUP | SEGMENT, 0, "2"));
    FAILS(MQRC_INCOMPLETE_MSG, put_next(IN_GROUP, 0, "x"));
    FAILS(MQRC_INCOMPLETE_MSG, put_next(0, 0, "x"));
    WARNS(MQRC_INCOMPLETE_MSG, put(0, "dropped"));
    OK(put_next(IN_GROUP, 0, "1"));
    IS_AT(sent, 1, 0);
    WARNS(MQRC_INCOMPLETE_GROUP, put(0, "dropped"));
    OK(put_item(item("OWN", 1, 0, IN_GROUP), 0, "counted by the program"));
    OK(put(0, "no warning"));
    EQUAL(depth(), 8);
}

CASE(a_get_that_drops_logical_order_is_warned) {
    start();
    OK(put_item(item("A", 1, 0, IN_GROUP), 0, "group"));
    OK(put(0, "alone"));
    OK(put_item(item("B", 1, 0, IN_GROUP | SEGMENT), 0, "segment"));
    OK(put(0, "alone"));
    TAKES(IN_ORDER, "group");
    WARNS(MQRC_INCOMPLETE_GROUP, take(0));
    GOT("alone");
    TAKES(IN_ORDER, "segment");
    WARNS(MQRC_INCOMPLETE_MSG, take(0));
    OK(close_queue(0));
}

CASE(closing_in_the_middle_warns_and_closes) {
    const MQLONG flags[] = {IN_GROUP, IN_GROUP | SEGMENT}, reasons[] = {MQRC_INCOMPLETE_GROUP, MQRC_INCOMPLETE_MSG};
    start();
    for (int i = 0; i < 2; i++) {
        ON(another_handle(0), OK(put_next(flags[i], 0, "x")); WARNS(reasons[i], close_queue(0));
                EQUAL(queue, MQHO_UNUSABLE_HOBJ));
        ON(another_handle(0), TAKES(IN_ORDER, "x"); WARNS(reasons[i], close_queue(0)));
    }
    EQUAL(inquire(MQIA_OPEN_INPUT_COUNT), 1);
    OK(put_item(flagged(IN_GROUP), 0, "x"));
    TAKES(0, "x");
    OK(close_queue(0));
}

CASE(syncpoint_and_persistence_stay_the_same_within_a_group) {
    start();
    OK(put_next(IN_GROUP, 0, "1"));
    FAILS(MQRC_INCONSISTENT_UOW, put_next(IN_GROUP, MQPMO_SYNCPOINT, "x"));
    MQMD fleeting = flagged(IN_GROUP);
    fleeting.Persistence = MQPER_NOT_PERSISTENT;
    FAILS(MQRC_INCONSISTENT_PERSISTENCE, put_item(fleeting, MQPMO_LOGICAL_ORDER, "x"));
    OK(put_next(IN_GROUP, 0, "2"));
    MQMD last = sent;
    last.MsgSeqNumber = 3, last.MsgFlags = LAST_IN_GROUP;
    WARNS(MQRC_INCONSISTENT_UOW, put_item(last, MQPMO_SYNCPOINT, "3"));
    OK(commit());
    TAKES(IN_ORDER | MQGMO_SYNCPOINT, "1");
    FAILS(MQRC_INCONSISTENT_UOW, take(IN_ORDER));
    WARNS(MQRC_INCONSISTENT_UOW, take(0));
    GOT("2");
}

CASE(a_group_spans_commits_and_a_backout_rewinds_it) {
    start();
    OK(put_next(IN_GROUP, MQPMO_SYNCPOINT, "undone"));
    OK(back_out());
    OK(put_next(IN_GROUP, MQPMO_SYNCPOINT, "1"));
    IS_AT(sent, 1, 0);
    OK(commit());
    OK(put_next(IN_GROUP, MQPMO_SYNCPOINT, "undone"));
    OK(put_next(LAST_IN_GROUP, MQPMO_SYNCPOINT, "undone"));
    OK(back_out());
    OK(put_next(LAST_IN_GROUP, MQPMO_SYNCPOINT, "2"));
    IS_AT(sent, 2, 0);
    OK(commit());

    const MQLONG options = IN_ORDER | WHOLE_GROUP | MQGMO_SYNCPOINT;
    TAKES(options, "1");
    OK(back_out());
    TAKES(options, "1");
    OK(commit());
    TAKES(options, "2");
    OK(back_out());
    TAKES(options, "2");
    EQUAL(got.BackoutCount, 1);
}

CASE(a_crash_keeps_committed_items_and_programs_can_resume) {
    start();
    put_group("A", "a1", "a2", "a3");
    OK(put_next(IN_GROUP, MQPMO_SYNCPOINT, "b1"));
    MQMD resumed = sent;
    OK(commit());
    OK(put_next(LAST_IN_GROUP, MQPMO_SYNCPOINT, "lost"));
    TAKES(IN_ORDER | MQGMO_SYNCPOINT, "a1");
    crash_and_reconnect();
    TAKES(IN_ORDER | WHOLE_GROUP, "a1");
    crash_and_reconnect();
    FINDS_NOTHING(IN_ORDER | WHOLE_GROUP);
    OK(take_matching(item("A", 2, 0, 0), MQMO_MATCH_GROUP_ID | MQMO_MATCH_MSG_SEQ_NUMBER, 0));
    TAKES(IN_ORDER, "a3");
    resumed.MsgSeqNumber = 2;
    OK(put_item(resumed, 0, "b2"));
    OK(put_next(LAST_IN_GROUP, 0, "b3"));
    const char *rest[] = {"b1", "b2", "b3"};
    for (int i = 0; i < COUNT(rest); i++) TAKES(IN_ORDER | WHOLE_GROUP, rest[i]);
}

CASE(the_item_that_completes_a_set_ends_a_wait) {
    start();
    MQMD head = item("A", 1, 0, IN_GROUP);
    SET(head.CorrelId, "ONLY THE HEAD");
    pthread_t thread = waiting_for("a1", head, MQMO_MATCH_CORREL_ID, IN_ORDER | WHOLE_GROUP);
    OK(put_item(head, 0, "a1"));
    OK(put_item(item("A", 3, 0, LAST_IN_GROUP), 0, "a3"));
    OK(put_item(item("A", 2, 0, IN_GROUP), MQPMO_SYNCPOINT, "a2"));
    STILL_WAITS();
    OK(commit());
    WAKES(thread);

    thread = waiting_for("whole", item("S", 1, 0, 0), MQMO_MATCH_GROUP_ID, COMPLETE);
    OK(put_item(item("S", 1, 3, LAST_SEGMENT), 0, "le"));
    OK(take_matching(item("S", 1, 0, 0), MQMO_MATCH_GROUP_ID, MQGMO_SYNCPOINT));
    OK(put_item(item("S", 1, 0, SEGMENT), 0, "who"));
    STILL_WAITS();
    OK(back_out());
    WAKES(thread);
}

CASE(a_commit_of_two_groups_wakes_two_getters) {
    start();
    pthread_t one = waiting_for("head", flagged(0), MQMO_NONE, IN_ORDER | WHOLE_GROUP);
    pthread_t other = waiting_for("head", flagged(0), MQMO_NONE, IN_ORDER | WHOLE_GROUP);
    for (int i = 0; i < 2; i++) {
        OK(put_next(IN_GROUP, MQPMO_SYNCPOINT, "head"));
        OK(put_next(LAST_IN_GROUP, MQPMO_SYNCPOINT, "tail"));
    }
    OK(commit());
    WAKES(one);
    WAKES(other);
}

static void put_the_rest_late(void) {
    start();
    sleep_ms(100);
    OK(put(0, "alone"));
    OK(put_item(item("A", 2, 0, LAST_IN_GROUP), 0, "a2"));
}

CASE(a_wait_within_a_group_ends_only_with_the_next_item) {
    start();
    OK(put_item(item("A", 1, 0, IN_GROUP), 0, "a1"));
    TAKES(IN_ORDER, "a1");
    pthread_t thread = in_thread(put_the_rest_late);
    long began = now_ms();
    TAKES(IN_ORDER | MQGMO_WAIT, "a2");
    CHECK(now_ms() - began < PATIENCE_MS / 2);
    join(thread);
}

CASE(browsing_has_a_logical_order_of_its_own) {
    start();
    OK(put_item(item("A", 2, 0, LAST_IN_GROUP), 0, "a2"));
    OK(put_item(item("A", 1, 0, IN_GROUP), 0, "a1"));
    OK(put_item(item("B", 1, 0, IN_GROUP), 0, "b1"));
    OK(put(0, "alone"));
    OK(put_item(item("B", 2, 0, LAST_IN_GROUP), 0, "b2"));
    TAKES(FIRST | IN_ORDER, "a1");
    FAILS(MQRC_INCONSISTENT_BROWSE, take(NEXT));
    const char *rest[] = {"a2", "b1", "b2", "alone"};
    for (int i = 0; i < COUNT(rest); i++) TAKES(NEXT | IN_ORDER, rest[i]);
    FINDS_NOTHING(NEXT | IN_ORDER);
    TAKES(FIRST, "a2");
    FAILS(MQRC_INCONSISTENT_BROWSE, take(NEXT | IN_ORDER));
    TAKES(IN_ORDER, "a1");
    TAKES(FIRST | IN_ORDER, "b1");
    TAKES(IN_ORDER, "a2");
    TAKES(NEXT | IN_ORDER, "b2");
}
