/* Connection handles, threads and forks. */
#include "mqi.h"

#include <dirent.h>
#include <fcntl.h>

static MQHCONN lent_hconn;
static MQHOBJ lent_queue;

static void lend(void) { lent_hconn = hconn, lent_queue = queue; }
static void borrow(void) { hconn = lent_hconn, queue = lent_queue; }

CASE(a_blank_name_means_the_default_and_a_wrong_one_creates_nothing) {
    static const char *const wrong[] = {"qm1", "QM2", " QM1", "Q M", "..", "QM1/", "QM\xff"};
    for (int i = 0; i < COUNT(wrong); i++) {
        FAILS(MQRC_Q_MGR_NAME_ERROR, connect_to(wrong[i]));
        EQUAL(hconn, MQHC_UNUSABLE_HCONN);
    }
    EQUAL(number_from("dspmq | wc -l"), 1);
    OK(connect_to("    "));
    OK(disconnect());
    SHELL("rm data/mqs.ini");
    FAILS(MQRC_Q_MGR_NAME_ERROR, connect_to(""));
}

CASE(a_thread_has_one_connection_and_one_disconnect_ends_it) {
    SHELL("crtmqm QM2 >/dev/null");
    OK(connect_to("QM1"));
    MQHCONN first = hconn;
    FAILS(MQRC_ANOTHER_Q_MGR_CONNECTED, connect_to("QM2"));
    WARNS(MQRC_ALREADY_CONNECTED, connect_to(""));
    EQUAL(hconn, first);
    OK(disconnect());
    EQUAL(hconn, MQHC_UNUSABLE_HCONN);
    OK(connect_to("QM2"));
    hconn = first;
    FAILS(MQRC_HCONN_ERROR, commit());
    FAILS(MQRC_HCONN_ERROR, disconnect());
}

static void every_verb_is_refused(void) {
    FAILS(MQRC_HCONN_ERROR, put(0, "x"));
    FAILS(MQRC_HCONN_ERROR, get(0));
    FAILS(MQRC_HCONN_ERROR, set_attribute(MQIA_INHIBIT_PUT, MQQA_PUT_INHIBITED));
    FAILS(MQRC_HCONN_ERROR, close_queue(MQCO_NONE));
    FAILS(MQRC_HCONN_ERROR, open_queue("Q", MQOO_OUTPUT));
    FAILS(MQRC_HCONN_ERROR, MQBEGIN(hconn, NULL, &cc, &rc));
    FAILS(MQRC_HCONN_ERROR, commit());
    FAILS(MQRC_HCONN_ERROR, back_out());
    FAILS(MQRC_HCONN_ERROR, disconnect());
}

CASE(an_invented_handle_is_refused) {
    static const MQHCONN invented[] = {0, -1, 1, 4096, 2147483647};
    start();
    for (int i = 0; i < COUNT(invented); i++) hconn = invented[i], every_verb_is_refused();
}

CASE(connect_options_that_do_not_go_together_are_refused) {
    FAILS(MQRC_OPTIONS_ERROR, connect_with(MQCNO_HANDLE_SHARE_BLOCK | MQCNO_HANDLE_SHARE_NO_BLOCK));
    FAILS(MQRC_OPTIONS_ERROR, connect_with(MQCNO_FASTPATH_BINDING | MQCNO_ISOLATED_BINDING));
    FAILS(MQRC_OPTIONS_ERROR, connect_with(MQCNO_LOCAL_BINDING | MQCNO_CLIENT_BINDING));
}

static void borrow_in_vain(void) { borrow(), every_verb_is_refused(); }

CASE(an_unshared_handle_is_refused_to_other_threads) {
    start(), lend();
    join(in_thread(borrow_in_vain));
    OK(put(0, "still mine"));
}

static void begin_shared_work(void) {
    start_with(MQCNO_HANDLE_SHARE_BLOCK), lend();
    OK(put(MQPMO_SYNCPOINT, "shared"));
}

CASE(a_shared_handle_and_its_work_outlive_the_connecting_thread) {
    join(in_thread(begin_shared_work));
    borrow();
    OK(disconnect());
    start();
    GETS(0, "shared");
}

CASE(each_shared_connect_makes_a_connection_of_its_own) {
    start();
    begin_shared_work();
    start_with(MQCNO_HANDLE_SHARE_BLOCK);
    OK(commit());
    IS_EMPTY();
    queue = lent_queue;
    FAILS(MQRC_HOBJ_ERROR, get(0));
}

static void put_many(void) {
    borrow();
    for (int i = 0; i < 500; i++) OK(put(MQPMO_SYNCPOINT, "x"));
}

CASE(calls_on_a_blocking_handle_take_turns) {
    start_with(MQCNO_HANDLE_SHARE_BLOCK), lend();
    pthread_t threads[] = {in_thread(put_many), in_thread(put_many), in_thread(put_many)};
    for (int i = 0; i < COUNT(threads); i++) join(threads[i]);
    EQUAL(depth(), 1500);
}

static void wait_on_borrowed(void) {
    borrow();
    do get(MQGMO_WAIT);
    while (rc == MQRC_CALL_IN_PROGRESS);
    GOT("release");
}

CASE(a_non_blocking_handle_refuses_a_second_call) {
    start_with(MQCNO_HANDLE_SHARE_NO_BLOCK), lend();
    pthread_t thread = in_thread(wait_on_borrowed);
    EVENTUALLY((commit(), rc == MQRC_CALL_IN_PROGRESS));
    FAILS(MQRC_CALL_IN_PROGRESS, disconnect());
    start();
    OK(put(0, "release"));
    join(thread);
    borrow();
    OK(disconnect());
}

static void connect_afresh(void) {
    borrow_in_vain();
    start();
    OK(put(0, "child"));
    borrow_in_vain();
}

CASE(a_forked_child_has_its_own_connections_and_not_its_parents) {
    static const MQLONG sharing[] = {MQCNO_HANDLE_SHARE_NONE, MQCNO_HANDLE_SHARE_BLOCK};
    for (int i = 0; i < COUNT(sharing); i++) {
        start_with(sharing[i]), lend();
        OK(put(MQPMO_SYNCPOINT, "parent"));
        EQUAL(status_of(in_child(connect_afresh)), 0);
        GETS(0, "child");
        OK(commit());
        GETS(0, "parent");
    }
}

static _Atomic int stopping;

static void visit(void) {
    start();
    OK(disconnect());
}

static void visit_until_stopped(void) {
    while (!stopping) visit();
}

/* Never waits for the queue manager, so it is nearly always in the library's own code. */
static void fail_until_stopped(void) {
    while (!stopping) FAILS(MQRC_HCONN_ERROR, disconnect());
}

static void visit_in_time(void) {
    alarm(PATIENCE_MS / 1000);
    visit();
}

static void fork_among_busy_threads(void) {
    pthread_t threads[] = {in_thread(visit_until_stopped), in_thread(fail_until_stopped)};
    for (int i = 0; i < 100; i++) EQUAL(status_of(in_child(visit_in_time)), 0);
    stopping = 1;
    join(threads[0]), join(threads[1]);
}

CASE(forking_is_safe_while_other_threads_are_in_the_library) { fork_among_busy_threads(); }

static void fork_while_tracing(void) {
    CHECK(setenv("CARTEIRO_LOG", "trace", 1) == 0 && freopen("/dev/null", "w", stderr));
    fork_among_busy_threads();
}

CASE(forking_is_safe_while_other_threads_are_tracing) { EQUAL(status_of(in_child(fork_while_tracing)), 0); }

static int descriptors_of(pid_t pid) {
    char path[40];
    int count = 0;
    sprintf(path, "/proc/%d/fd", pid);
    DIR *folder = opendir(path);
    CHECK(folder);
    while (readdir(folder)) count++;
    closedir(folder);
    return count;
}

CASE(ended_connections_leave_no_descriptor_or_mapping_behind) {
    pid_t server = queue_manager_pid();
    char mappings[99];
    int ours = descriptors_of(getpid()), theirs = descriptors_of(server);
    for (int i = 0; i < 100; i++) visit(), join(in_thread(start));
    EQUAL(descriptors_of(getpid()), ours);
    EVENTUALLY(descriptors_of(server) <= theirs);
    sprintf(mappings, "cat /proc/%d/maps /proc/%d/maps | grep -c memfd:", getpid(), server);
    EVENTUALLY(number_from(mappings) == 0);
}

static MQLONG binding;

/* If the library took descriptors 0 to 2, the program's next print would land in a socket or the log. */
static void work_without_stdio(void) {
    close(0), close(1), close(2);
    start_with(binding);
    OK(put(0, "unharmed"));
    for (int descriptor = 0; descriptor < 3; descriptor++) EQUAL(fcntl(descriptor, F_GETFD), -1);
}

CASE(a_program_may_have_closed_its_standard_streams) {
    for (binding = MQCNO_STANDARD_BINDING; binding <= MQCNO_FASTPATH_BINDING; binding++) {
        kill_queue_manager();
        EQUAL(status_of(in_child(work_without_stdio)), 0);
        start();
        GETS(0, "unharmed");
    }
}
