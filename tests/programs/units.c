/* Units of work. */
#include "mqi.h"

static void sees_nothing(void) {
    start();
    FAILS(MQRC_NO_MSG_AVAILABLE, get(MQGMO_SYNCPOINT));
    FAILS(MQRC_NO_MSG_AVAILABLE, get(MQGMO_BROWSE_FIRST));
}

CASE(uncommitted_work_is_hidden_but_moves_the_depth) {
    start();
    OK(put(MQPMO_SYNCPOINT, "new"));
    EQUAL(depth(), 1);
    join(in_thread(sees_nothing));
    OK(commit());
    GETS(MQGMO_SYNCPOINT, "new");
    EQUAL(depth(), 0);
    join(in_thread(sees_nothing));
    OK(commit());
    OK(back_out());
    OK(commit());
    IS_EMPTY();
}

CASE(a_backout_undoes_puts_and_returns_gets_to_their_places) {
    start();
    for (MQLONG persistence = 0; persistence < 2; persistence++) {
        MQMD md = MD_WITH(Persistence, persistence);
        OK(put_as(md, 0, "one"));
        OK(put_as(md, 0, "two"));
        for (int round = 0; round < 3; round++) {
            GETS(MQGMO_BROWSE_FIRST, "one");
            GETS(MQGMO_SYNCPOINT, "one");
            EQUAL(got.BackoutCount, round);
            OK(put_as(md, MQPMO_SYNCPOINT, "undone"));
            OK(back_out());
        }
        GETS(0, "one");
        GETS(0, "two");
        EQUAL(got.BackoutCount, 0);
        IS_EMPTY();
    }
}

CASE(a_unit_can_get_what_it_has_put) {
    start();
    for (int ending = 0; ending < 3; ending++) {
        OK(put(MQPMO_SYNCPOINT, "own"));
        FAILS(MQRC_NO_MSG_AVAILABLE, get(MQGMO_NO_SYNCPOINT));
        GETS(MQGMO_SYNCPOINT, "own");
        if (ending == 0) OK(commit());
        if (ending == 1) OK(back_out());
        OK(put(0, "marker"));
        crash_and_reconnect();
        GETS(0, "marker");
        EQUAL(depth(), 0);
    }
}

CASE(syncpoint_if_persistent_holds_only_persistent_messages) {
    start();
    OK(put_as(MD_WITH(Persistence, MQPER_NOT_PERSISTENT), 0, "gone"));
    OK(put(0, "held"));
    GETS(MQGMO_SYNCPOINT_IF_PERSISTENT, "gone");
    GETS(MQGMO_SYNCPOINT_IF_PERSISTENT, "held");
    OK(back_out());
    GETS(0, "held");
    IS_EMPTY();
}

CASE(maxumsgs_counts_puts_and_gets) {
    MQSC("ALTER QMGR MAXUMSGS(2)");
    start();
    OK(put(0, "one"));
    OK(put(0, "two"));
    GETS(MQGMO_SYNCPOINT, "one");
    OK(put(MQPMO_SYNCPOINT, "three"));
    FAILS(MQRC_SYNCPOINT_LIMIT_REACHED, put(MQPMO_SYNCPOINT, "refused"));
    FAILS(MQRC_SYNCPOINT_LIMIT_REACHED, get(MQGMO_SYNCPOINT));
    OK(commit());
    GETS(MQGMO_SYNCPOINT, "two");
    GETS(MQGMO_SYNCPOINT, "three");
}

CASE(begin_warns_that_it_is_alone_and_refuses_a_second_unit) {
    MQBO bo = {MQBO_DEFAULT};
    start();
    WARNS(MQRC_NO_EXTERNAL_PARTICIPANTS, MQBEGIN(hconn, &bo, &cc, &rc));
    FAILS(MQRC_UOW_IN_PROGRESS, MQBEGIN(hconn, &bo, &cc, &rc));
    OK(commit());
    OK(put(MQPMO_SYNCPOINT, "x"));
    FAILS(MQRC_UOW_IN_PROGRESS, MQBEGIN(hconn, NULL, &cc, &rc));
    OK(back_out());
    WARNS(MQRC_NO_EXTERNAL_PARTICIPANTS, MQBEGIN(hconn, NULL, &cc, &rc));
    bo.Options = 1;
    FAILS(MQRC_OPTIONS_ERROR, MQBEGIN(hconn, &bo, &cc, &rc));
}

CASE(the_backout_count_survives_a_restart_and_a_crash) {
    MQSC("ALTER QLOCAL(Q) HARDENBO");
    start();
    OK(put(0, "poison"));
    GETS(MQGMO_SYNCPOINT, "poison");
    OK(back_out());
    crash_and_reconnect();
    GETS(MQGMO_SYNCPOINT, "poison");
    EQUAL(got.BackoutCount, 1);
    restart_and_reconnect();
    for (int count = 2; count < 5; count++) {
        GETS(MQGMO_SYNCPOINT, "poison");
        EQUAL(got.BackoutCount, count);
        crash_and_reconnect();
    }
}

static void put_old(void) {
    start();
    OK(put(0, "old"));
}

static void swap_old_for_new(void) {
    start();
    GETS(MQGMO_SYNCPOINT, "old");
    OK(put(MQPMO_SYNCPOINT, "new"));
}

static void expect_backed_out(void) {
    GETS(MQGMO_WAIT, "old");
    EQUAL(got.BackoutCount, 1);
    EQUAL(depth(), 0);
}

CASE(a_crash_undoes_the_open_unit_and_keeps_the_committed_one) {
    join(in_thread(put_old));
    swap_old_for_new();
    kill_queue_manager();
    FAILS(MQRC_CONNECTION_BROKEN, commit());
    swap_old_for_new();
    OK(commit());
    crash_and_reconnect();
    GETS(0, "new");
    crash_and_reconnect();
    IS_EMPTY();
}

CASE(disconnecting_commits) {
    join(in_thread(put_old));
    swap_old_for_new();
    OK(disconnect());
    crash_and_reconnect();
    GETS(0, "new");
    IS_EMPTY();
}

static void disconnect_at_exit(void) { OK(disconnect()); }

static void swap_and_disconnect_at_exit(void) {
    atexit(disconnect_at_exit);
    swap_old_for_new();
}

CASE(disconnecting_commits_from_an_exit_handler) {
    put_old();
    EQUAL(status_of(in_child(swap_and_disconnect_at_exit)), 0);
    GETS(0, "new");
    IS_EMPTY();
}

CASE(a_program_that_exits_without_disconnecting_is_backed_out) {
    put_old();
    EQUAL(status_of(in_child(swap_old_for_new)), 0);
    expect_backed_out();
}

CASE(a_thread_that_ends_is_backed_out) {
    put_old();
    join(in_thread(swap_old_for_new));
    expect_backed_out();
}

/* The test's end kills it. */
static void linger(void) { sleep_ms(2 * PATIENCE_MS); }

static void swap_fork_and_die(void) {
    swap_old_for_new();
    in_child(linger);
    raise(SIGKILL);
}

CASE(a_killed_program_is_backed_out_while_its_child_lives_on) {
    put_old();
    EQUAL(status_of(in_child(swap_fork_and_die)), SIGKILL);
    expect_backed_out();
}

static void swap_and_exec(void) {
    swap_old_for_new();
    execlp("sleep", "sleep", "120", NULL);
    FAIL("cannot run sleep");
}

CASE(a_program_that_becomes_another_is_backed_out) {
    put_old();
    in_child(swap_and_exec);
    EVENTUALLY((get(MQGMO_BROWSE_FIRST), cc == MQCC_OK && got.BackoutCount == 1));
    expect_backed_out();
}
