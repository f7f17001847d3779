/* MQGMO_WAIT. Nothing shows that a get has begun to wait, so each case pauses to let it, and holds
 * whether or not the pause was long enough. */
#include "mqi.h"

#include <stdatomic.h>
#include <sys/time.h>

static atomic_int ready, served;

static void await_getters(int count) {
    EVENTUALLY(ready == count);
    sleep_ms(200);
}

static void wait_for(MQLONG options, MQLONG interval_ms) {
    MQGMO gmo = default_gmo;
    gmo.Options = options, gmo.WaitInterval = interval_ms;
    got = default_md;
    MQGET(hconn, queue, &got, &gmo, sizeof text, text, &length, &cc, &rc);
}

static void getter(void) {
    start();
    ready++;
    OK(wait_for(MQGMO_WAIT, MQWI_UNLIMITED));
    GOT("wake");
    served++;
}

CASE(a_wait_lasts_its_interval_and_only_when_asked_for) {
    start();
    long began = now_ms();
    FAILS(MQRC_NO_MSG_AVAILABLE, wait_for(MQGMO_WAIT, 700));
    CHECK(now_ms() - began >= 699);
    FAILS(MQRC_NO_MSG_AVAILABLE, wait_for(MQGMO_WAIT, 0));
    FAILS(MQRC_NO_MSG_AVAILABLE, wait_for(MQGMO_NO_WAIT, MQWI_UNLIMITED));
    FAILS(MQRC_NO_MSG_AVAILABLE, wait_for(MQGMO_NO_WAIT, -2));
    FAILS(MQRC_WAIT_INTERVAL_ERROR, wait_for(MQGMO_WAIT, -2));
    CHECK(now_ms() - began < 20000);
}

CASE(each_arrival_wakes_one_getter) {
    pthread_t getters[] = {in_thread(getter), in_thread(getter), in_thread(getter)};
    start();
    await_getters(3);
    for (int i = 1; i <= 3; i++) {
        OK(put_as(MD_WITH(Persistence, i % 2), 0, "wake"));
        EVENTUALLY(served >= i);
        sleep_ms(100);
        EQUAL(served, i);
    }
    for (int i = 0; i < 3; i++) join(getters[i]);
}

CASE(a_commit_wakes_a_getter_and_so_does_a_backout) {
    start();
    pthread_t thread = in_thread(getter);
    OK(put(MQPMO_SYNCPOINT, "wake"));
    await_getters(1);
    EQUAL(served, 0);
    OK(commit());
    join(thread);

    OK(put(0, "wake"));
    GETS(MQGMO_SYNCPOINT, "wake");
    thread = in_thread(getter);
    await_getters(2);
    EQUAL(served, 1);
    OK(back_out());
    join(thread);
}

static void choosy_getter(void) {
    start();
    ready++;
    OK(get_as(MD_WITH_ID(CorrelId, "MINE"), MQGMO_WAIT));
    GOT("mine");
}

CASE(a_wait_goes_on_past_messages_that_do_not_match) {
    start();
    pthread_t thread = in_thread(choosy_getter);
    await_getters(1);
    OK(put_as(MD_WITH_ID(CorrelId, "OTHER"), 0, "other"));
    OK(put_as(MD_WITH_ID(CorrelId, "MINE"), 0, "mine"));
    join(thread);
    GETS(0, "other");
}

static void browser(void) {
    start();
    ready++;
    GETS(MQGMO_WAIT | MQGMO_BROWSE_NEXT, "seen");
}

CASE(an_arrival_wakes_every_browser) {
    pthread_t browsers[] = {in_thread(browser), in_thread(browser)};
    start();
    await_getters(2);
    OK(put(0, "seen"));
    join(browsers[0]), join(browsers[1]);
    EQUAL(depth(), 1);
}

static MQLONG expected_reason;

static void disappointed_getter(void) {
    start();
    ready++;
    MQLONG if_quiescing = expected_reason == MQRC_Q_MGR_QUIESCING ? MQGMO_FAIL_IF_QUIESCING : 0;
    FAILS(expected_reason, wait_for(MQGMO_WAIT | if_quiescing, MQWI_UNLIMITED));
    disconnect();
}

static pthread_t wait_in_vain(MQLONG reason) {
    expected_reason = reason, ready = 0;
    pthread_t thread = in_thread(disappointed_getter);
    await_getters(1);
    return thread;
}

CASE(inhibiting_gets_ends_a_wait) {
    start();
    pthread_t thread = wait_in_vain(MQRC_GET_INHIBITED);
    OK(set_attribute(MQIA_INHIBIT_GET, MQQA_GET_INHIBITED));
    join(thread);
    OK(set_attribute(MQIA_INHIBIT_GET, MQQA_GET_ALLOWED));
    thread = wait_in_vain(MQRC_GET_INHIBITED);
    MQSC("ALTER QLOCAL(Q) GET(DISABLED)");
    join(thread);
}

CASE(the_queue_managers_death_ends_a_wait) {
    pthread_t thread = wait_in_vain(MQRC_CONNECTION_BROKEN);
    kill_queue_manager();
    join(thread);
}

CASE(quiescing_ends_a_wait_that_asked_for_it) {
    pthread_t thread = wait_in_vain(MQRC_Q_MGR_QUIESCING);
    SHELL("endmqm -w QM1 >/dev/null");
    join(thread);
}

CASE(a_getter_that_died_waiting_takes_nothing) {
    pid_t child = in_child(getter);
    start();
    EVENTUALLY(inquire(MQIA_OPEN_INPUT_COUNT) == 2);
    sleep_ms(200);
    kill(child, SIGKILL);
    EQUAL(status_of(child), SIGKILL);
    EVENTUALLY(inquire(MQIA_OPEN_INPUT_COUNT) == 1);
    OK(put(0, "wake"));
    GETS(0, "wake");
}

static atomic_int alarms;
static void count_alarm(int signal) { alarms++; }

CASE(signals_neither_end_nor_prolong_a_wait) {
    struct sigaction without_restart = {.sa_handler = count_alarm};
    struct itimerval often = {{0, 5000}, {0, 5000}};
    kill_queue_manager();
    CHECK(sigaction(SIGALRM, &without_restart, NULL) == 0 && setitimer(ITIMER_REAL, &often, NULL) == 0);
    start();
    long began = now_ms();
    FAILS(MQRC_NO_MSG_AVAILABLE, wait_for(MQGMO_WAIT, 700));
    CHECK(now_ms() - began >= 699 && alarms > 0);
}

CASE(waits_time_out_wake_and_end_inside_a_host_too) {
    kill_queue_manager();
    setenv("MQ_CONNECT_TYPE", "FASTPATH", 1);
    a_wait_lasts_its_interval_and_only_when_asked_for();
    EQUAL(queue_manager_pid(), getpid());
    OK(disconnect());
    each_arrival_wakes_one_getter();
    pthread_t thread = wait_in_vain(MQRC_CONNECTION_BROKEN);
    SHELL("endmqm -i QM1 >/dev/null");
    join(thread);
}

static struct { MQLONG options; MQMD md; } rivals[2];
static atomic_int winner;

static void rival(void) {
    start();
    int own = ready++;
    OK(get_as(rivals[own].md, rivals[own].options | MQGMO_WAIT));
    if (strcmp(text, "prize") == 0) winner |= 1 << own;
    served++;
    while (served < 2) sleep_ms(1);
    OK(disconnect());
}

/* A round in which the latecomer had not yet begun to wait proves nothing, and is played again. */
static void only_the_latecomer_is_served(void) {
    int rounds = 0;
    do {
        CHECK(rounds++ < 10);
        ready = served = winner = 0;
        pthread_t threads[2];
        for (int i = 0; i < 2; i++) threads[i] = in_thread(rival), await_getters(i + 1);
        OK(put_as(MD_WITH_ID(CorrelId, "mine"), 0, "prize"));
        EVENTUALLY(served > 0);
        OK(put_as(MD_WITH_ID(CorrelId, "mine"), 0, "consolation"));
        join(threads[0]), join(threads[1]);
        while (depth() > 0) OK(get(0));
    } while (winner != 1 << 1);
}

CASE(a_getter_that_matches_is_served_first_and_a_locker_before_a_browser) {
    start();
    rivals[0].md = default_md, rivals[1].md = MD_WITH_ID(CorrelId, "mine");
    only_the_latecomer_is_served();
    rivals[0].options = MQGMO_BROWSE_FIRST, rivals[1].options = MQGMO_BROWSE_FIRST | MQGMO_LOCK;
    rivals[1].md = default_md;
    only_the_latecomer_is_served();
}
