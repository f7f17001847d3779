/* Another process of the monitor, which takes the steps that it is asked to. */
#ifndef PEER_H
#define PEER_H

#include "monitor.h"

#include <poll.h>
#include <sys/socket.h>

/* The answer of a peer that has been killed. */
enum { DEAD = -1000 };

typedef struct {
    pid_t pid;
    int socket;
} Peer;

typedef struct {
    Step *step;
    long branch, flags;
} Order;

static inline Peer new_peer(void) {
    int ends[2];
    EQUAL(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends), 0);
    Peer peer = {fork(), ends[0]};
    CHECK(peer.pid >= 0);
    close(ends[peer.pid != 0]);
    if (peer.pid != 0) return peer;
    for (Order order; read(ends[1], &order, sizeof order) == sizeof order;) {
        int answer = order.step(order.branch, order.flags);
        send(ends[1], &answer, sizeof answer, MSG_NOSIGNAL);
    }
    _exit(0);
}

static inline void tell(Peer peer, Step *step, int branch, long flags) {
    send(peer.socket, &(Order){step, branch, flags}, sizeof(Order), MSG_NOSIGNAL);
}

static inline int answers_within(Peer peer, int ms) { return poll(&(struct pollfd){peer.socket, POLLIN}, 1, ms) == 1; }

static inline int answer_of(Peer peer) {
    int answer;
    if (peer.pid == 0) return DEAD;
    CHECK(answers_within(peer, PATIENCE_MS));
    if (read(peer.socket, &answer, sizeof answer) != sizeof answer) FAIL("a peer has failed");
    return answer;
}

static inline int ask(Peer peer, Step *step, int branch, long flags) {
    tell(peer, step, branch, flags);
    return answer_of(peer);
}

static inline Peer attached_peer(void) {
    Peer peer = new_peer();
    XA(ask(peer, attach, 0, 0));
    return peer;
}

static inline void kill_peer(Peer *peer) {
    EQUAL(kill(peer->pid, SIGKILL), 0);
    EQUAL(status_of(peer->pid), SIGKILL);
    close(peer->socket);
    *peer = (Peer){0, -1};
}

#endif
