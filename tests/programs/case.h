/* A test program is a set of named cases. `PROGRAM NAME` runs one; `PROGRAM` lists them.
 * All of this is C++ as well. */
#ifndef CASE_H
#define CASE_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Long enough for a busy machine: it is there to turn a hang into a failure. */
#define PATIENCE_MS 60000
#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))

#define FAIL(...) \
    (fprintf(stderr, "%s:%d: ", __FILE__, __LINE__), fprintf(stderr, __VA_ARGS__), fputc('\n', stderr), _exit(1))
#define CHECK(condition) ((condition) ? (void)0 : FAIL("not so: %s", #condition))
#define EQUAL(actual, expected)                                                                \
    do {                                                                                       \
        long actual_ = (actual), expected_ = (expected);                                       \
        if (actual_ != expected_) FAIL("%s is %ld, not %ld", #actual, actual_, expected_);     \
    } while (0)
#define EVENTUALLY(condition)                                                                  \
    for (long give_up_ = now_ms() + PATIENCE_MS; !(condition); sleep_ms(5))                    \
    if (now_ms() > give_up_) FAIL("never so: %s", #condition)
#define SHELL(line) EQUAL(system(line), 0)

#define CASE(name)                                                                             \
    static void name(void);                                                                    \
    __attribute__((constructor)) static void add_##name(void) { add_case(#name, name); }       \
    static void name(void)

static struct {
    const char *name;
    void (*run)(void);
} cases[64];
static int case_count;

static void add_case(const char *name, void (*run)(void)) {
    CHECK(case_count < COUNT(cases));
    cases[case_count].name = name;
    cases[case_count++].run = run;
}

int main(int argc, char **argv) {
    for (int i = 0; i < case_count; i++) {
        if (argc == 1) {
            puts(cases[i].name);
        } else if (strcmp(argv[1], cases[i].name) == 0) {
            cases[i].run();
            return 0;
        }
    }
    return argc == 1 ? 0 : 2;
}

static inline long now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static inline void sleep_ms(long ms) {
    struct timespec left = {ms / 1000, ms % 1000 * 1000000};
    while (nanosleep(&left, &left) != 0) {}
}

/* The number that a shell line prints, or -1. */
static inline long number_from(const char *line) {
    long number;
    FILE *output = popen(line, "r");
    CHECK(output);
    if (fscanf(output, "%ld", &number) != 1) number = -1;
    pclose(output);
    return number;
}

/* Zeros that forked children share. */
static inline void *shared_memory(size_t bytes) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(memory != MAP_FAILED);
    return memory;
}

static inline pid_t in_child(void (*work)(void)) {
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        work();
        exit(0);
    }
    return child;
}

/* As waitpid gives it: 0 for success, and the signal's number for a kill. */
static inline int status_of(pid_t child) {
    int status;
    EQUAL(waitpid(child, &status, 0), child);
    return status;
}

static inline void *run_work(void *work) {
    ((void (*)(void))work)();
    return NULL;
}

static inline pthread_t in_thread(void (*work)(void)) {
    pthread_t thread;
    EQUAL(pthread_create(&thread, NULL, run_work, (void *)work), 0);
    return thread;
}

static inline void join(pthread_t thread) { EQUAL(pthread_join(thread, NULL), 0); }

#endif
