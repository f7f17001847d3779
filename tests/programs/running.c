/* Starting, hosting and ending a queue manager. Each case begins with one that has never run. */
#include "mqi.h"

#include <errno.h>

#define ERROR_LOG "data/qmgrs/QM1/errors/AMQERR01.LOG"
#define READY_MADE "SYSTEM.DEFAULT.LOCAL.QUEUE"

static void start_new(MQLONG options) {
    OK(connect_with(options));
    MQSC("DEFINE QLOCAL(Q)");
    OK(open_queue("Q", EVERY_ACCESS));
}

enum { RACERS = 24 };
static int starting_gate[2];

static void racer(void) {
    char nothing;
    close(starting_gate[1]);
    EQUAL(read(starting_gate[0], &nothing, 1), 0);
    OK(connect_to("QM1"));
    OK(open_queue(READY_MADE, MQOO_OUTPUT));
    OK(put(0, "here"));
}

CASE(racing_connects_start_one_queue_manager) {
    for (int round = 1; round <= 3; round++) {
        pid_t racers[RACERS];
        EQUAL(pipe(starting_gate), 0);
        for (int i = 0; i < RACERS; i++) racers[i] = in_child(racer);
        close(starting_gate[1]);
        for (int i = 0; i < RACERS; i++) EQUAL(status_of(racers[i]), 0);
        EVENTUALLY(number_from("grep -c 'has started' " ERROR_LOG) == round);
        kill_queue_manager();
    }
    OK(connect_to("QM1"));
    OK(open_queue(READY_MADE, MQOO_INQUIRE));
    EQUAL(depth(), 3 * RACERS);
}

CASE(a_connect_restarts_it_after_a_crash_but_not_after_endmqm) {
    start_new(MQCNO_NONE);
    kill_queue_manager();
    FAILS(MQRC_CONNECTION_BROKEN, put(0, "x"));
    FAILS(MQRC_CONNECTION_BROKEN, get(0));
    disconnect();
    start();
    SHELL("endmqm -i QM1");
    FAILS(MQRC_CONNECTION_BROKEN, put(0, "x"));
    FAILS(MQRC_Q_MGR_NOT_AVAILABLE, connect_to("QM1"));
    FAILS(MQRC_Q_MGR_NOT_AVAILABLE, connect_with(MQCNO_FASTPATH_BINDING));
    SHELL("strmqm QM1");
    start();
}

static void connect_too_late(void) { FAILS(MQRC_Q_MGR_QUIESCING, connect_to("QM1")); }

CASE(quiescing_lets_connected_programs_finish) {
    start_new(MQCNO_NONE);
    SHELL("endmqm QM1");
    CHECK(has_status("Quiescing"));
    join(in_thread(connect_too_late));
    FAILS(MQRC_Q_MGR_QUIESCING, put(MQPMO_FAIL_IF_QUIESCING, "x"));
    FAILS(MQRC_Q_MGR_QUIESCING, get(MQGMO_FAIL_IF_QUIESCING));
    FAILS(MQRC_Q_MGR_QUIESCING, open_queue("Q", MQOO_OUTPUT | MQOO_FAIL_IF_QUIESCING));
    OK(open_queue("Q", MQOO_OUTPUT));
    OK(put(MQPMO_SYNCPOINT, "last"));
    OK(disconnect());
    EVENTUALLY(has_status("Ended normally"));
    FAILS(MQRC_Q_MGR_NOT_AVAILABLE, connect_to("QM1"));
    SHELL("strmqm QM1");
    start();
    GETS(0, "last");
}

CASE(a_started_queue_manager_keeps_nothing_of_its_starter) {
    int inheritable[2];
    char line[200];
    sigset_t blocked;
    CHECK(pipe(inheritable) == 0 && setenv("PRIVATE", "secret", 1) == 0);
    sigemptyset(&blocked), sigaddset(&blocked, SIGUSR1), sigprocmask(SIG_BLOCK, &blocked, NULL);
    OK(connect_to("QM1"));
    CHECK(waitpid(-1, NULL, WNOHANG) == -1 && errno == ECHILD);
    close(inheritable[1]);
    EQUAL(read(inheritable[0], line, 1), 0);
    pid_t server = queue_manager_pid();
    CHECK(server > 0 && getsid(server) != getsid(0));
    sprintf(line, "cd /proc/%d && ! grep -q secret environ && grep -q '^SigBlk:.0*$' status && [ cwd -ef / ]", server);
    SHELL(line);
}

CASE(a_program_that_ignores_its_children_can_start_it) {
    signal(SIGCHLD, SIG_IGN);
    OK(connect_to("QM1"));
}

static void put_and_leave(void) {
    start();
    OK(put(0, "outside"));
}

CASE(the_fastpath_hosts_it_and_other_processes_still_connect) {
    start_new(MQCNO_FASTPATH_BINDING);
    EQUAL(queue_manager_pid(), getpid());
    pid_t child = in_child(put_and_leave);
    GETS(MQGMO_WAIT, "outside");
    EQUAL(status_of(child), 0);
    OK(put(0, "inside"));
    OK(disconnect());
    SHELL("MQ_CONNECT_TYPE=FASTPATH carteiro get QM1 Q | grep -qx inside");
    EQUAL(queue_manager_pid(), getpid());
}

CASE(a_variable_chooses_the_fastpath) {
    setenv("MQ_CONNECT_TYPE", "FASTPATH", 1);
    OK(connect_to("QM1"));
    EQUAL(queue_manager_pid(), getpid());
}

CASE(the_fastpath_joins_a_queue_manager_that_is_running) {
    SHELL("strmqm QM1");
    pid_t server = queue_manager_pid();
    start_new(MQCNO_FASTPATH_BINDING);
    OK(put(0, "x"));
    EQUAL(queue_manager_pid(), server);
}

CASE(endmqm_stops_a_hosted_queue_manager_and_spares_its_host) {
    start_new(MQCNO_FASTPATH_BINDING);
    OK(put(0, "kept"));
    OK(put(MQPMO_SYNCPOINT, "undone"));
    SHELL("endmqm -i QM1");
    FAILS(MQRC_CONNECTION_BROKEN, commit());
    FAILS(MQRC_Q_MGR_NOT_AVAILABLE, connect_with(MQCNO_FASTPATH_BINDING));
    SHELL("strmqm QM1");
    start_with(MQCNO_FASTPATH_BINDING);
    GETS(0, "kept");
    IS_EMPTY();
}

/* The test's end kills it. */
static void linger(void) { sleep_ms(2 * PATIENCE_MS); }
static void disconnect_at_exit(void) { OK(disconnect()); }

static void host_fork_and_exit(void) {
    start_new(MQCNO_FASTPATH_BINDING);
    in_child(linger);
    atexit(disconnect_at_exit);
    OK(put(MQPMO_SYNCPOINT, "kept"));
}

CASE(a_hosts_exit_counts_as_a_crash_even_while_its_child_lives_on) {
    EQUAL(status_of(in_child(host_fork_and_exit)), 0);
    EVENTUALLY(has_status("Ended unexpectedly"));
    start();
    GETS(0, "kept");
}

CASE(a_hosts_signals_stay_its_own) {
    sigset_t wanted;
    int received;
    start_new(MQCNO_FASTPATH_BINDING);
    /* Any thread that had not blocked it would now take it, and end the process. */
    sigemptyset(&wanted), sigaddset(&wanted, SIGTERM), sigprocmask(SIG_BLOCK, &wanted, NULL);
    kill(getpid(), SIGTERM);
    OK(put(0, "x"));
    CHECK(sigwait(&wanted, &received) == 0 && received == SIGTERM);
    for (int number = 1; number < 32; number++) {
        struct sigaction action;
        CHECK(sigaction(number, NULL, &action) == 0);
        CHECK(action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN);
    }
}

static void connect_as_nobody(void) {
    /* The way to the data must not depend on who may enter the folders above it. */
    setenv("CARTEIRO_DATA", "/proc/self/cwd/data", 1);
    CHECK(setgid(65534) == 0 && setuid(65534) == 0);
    FAILS(MQRC_NOT_AUTHORIZED, connect_to("QM1"));
    FAILS(MQRC_NOT_AUTHORIZED, connect_with(MQCNO_FASTPATH_BINDING));
}

CASE(another_user_is_not_authorized) {
    SHELL("strmqm QM1 && chmod 755 . data data/qmgrs");
    if (geteuid() == 0) {
        EQUAL(status_of(in_child(connect_as_nobody)), 0);
        /* With the files open to all, the queue manager itself must refuse. */
        SHELL("chmod -R a+rwX data");
        EQUAL(status_of(in_child(connect_as_nobody)), 0);
        SHELL("grep -q 2035.*65534 " ERROR_LOG);
    } else {
        /* Only root can be another user. This is the door that one would find. */
        SHELL("[ $(stat -c %a data/qmgrs/QM1) = 700 ] && chmod 0 data/qmgrs/QM1");
        connect_to("QM1");
        SHELL("chmod 700 data/qmgrs/QM1");
        EQUAL(rc, MQRC_NOT_AUTHORIZED);
    }
}

enum { GETTERS = 48, BACKLOG = 4000 };
static _Atomic int received;

static void get_until_it_ends(void) {
    connect_with(MQCNO_FASTPATH_BINDING);
    if (cc == MQCC_OK) open_queue("Q", MQOO_INPUT_SHARED);
    while (cc == MQCC_OK) {
        get(MQGMO_NO_SYNCPOINT);
        received += cc == MQCC_OK;
        sleep_ms(1);
    }
}

CASE(ending_a_host_delivers_every_message_that_it_has_removed) {
    for (int round = 0; round < 8; round++) {
        pthread_t getters[GETTERS];
        OK(connect_with(MQCNO_FASTPATH_BINDING));
        MQSC("DEFINE QLOCAL(Q) REPLACE");
        OK(open_queue("Q", EVERY_ACCESS));
        for (int i = depth(); i < BACKLOG; i++) OK(put(MQPMO_SYNCPOINT, "x"));
        OK(commit());
        received = 0;
        for (int i = 0; i < GETTERS; i++) getters[i] = in_thread(get_until_it_ends);
        SHELL("endmqm -i QM1 >/dev/null && strmqm QM1 >/dev/null");
        for (int i = 0; i < GETTERS; i++) join(getters[i]);
        start();
        EQUAL(received + depth(), BACKLOG);
        kill_queue_manager();
    }
}

CASE(at_the_connection_limit_an_operator_still_gets_through) {
    SHELL("sed -i 's/MaxConnections=.*/MaxConnections=2/' data/qmgrs/QM1/qm.ini");
    for (int i = 0; i < 2; i++) OK(connect_with(MQCNO_HANDLE_SHARE_BLOCK));
    for (int i = 0; i < 40; i++) FAILS(MQRC_MAX_CONNS_LIMIT_REACHED, connect_with(MQCNO_HANDLE_SHARE_BLOCK));
    CHECK(queue_manager_pid() > 0);
    SHELL("endmqm -i QM1");
}

static void connect_and_put_for_ever(void) {
    for (;; pthread_testcancel()) {
        OK(connect_with(MQCNO_FASTPATH_BINDING));
        OK(open_queue(READY_MADE, MQOO_OUTPUT));
        OK(put_as(MD_WITH(Expiry, 1), 0, "x"));
        OK(disconnect());
    }
}

CASE(a_thread_can_be_cancelled_between_calls) {
    for (int round = 0; round < 20; round++) {
        pthread_t thread = in_thread(connect_and_put_for_ever);
        sleep_ms(5);
        EQUAL(pthread_cancel(thread), 0);
        join(thread);
    }
}
