/* Removes messages from a queue and prints them, until none has come for 15 seconds.
 *
 *   amqsget QUEUE [QMGR [OPEN-OPTIONS [CLOSE-OPTIONS]]]
 *
 * MQSAMP_WAIT_SECONDS sets another wait.
 * To build it, after `. setmqenv -s`:  cc -o amqsget amqsget.c -lmqm
 */
#include "sample.h"

static MQLONG wait_milliseconds(void)
{
    const char *seconds = getenv("MQSAMP_WAIT_SECONDS");
    return 1000 * (seconds != NULL ? atoi(seconds) : 15);
}

/* Gets the next message under syncpoint. Returns its length, or -1 when it is time to stop. */
static MQLONG get_next(MQHCONN connection, MQHOBJ queue, struct buffer *buffer)
{
    for (;;) {
        /* MQGET selects by the MsgId and CorrelId in the descriptor, then overwrites them.
         * A fresh descriptor matches any message. */
        MQMD message = {MQMD_DEFAULT};
        MQGMO options = {MQGMO_DEFAULT};
        MQLONG length, comp_code, reason;

        options.Options = MQGMO_WAIT | MQGMO_SYNCPOINT | MQGMO_CONVERT | MQGMO_FAIL_IF_QUIESCING;
        options.WaitInterval = wait_milliseconds();
        MQGET(connection, queue, &message, &options, buffer->size, buffer->bytes, &length, &comp_code,
              &reason);

        switch (reason) {
        case MQRC_TRUNCATED_MSG_FAILED: /* It is still on the queue, and now we know its length. */
            grow(buffer, length);
            break;
        case MQRC_CONVERTED_MSG_TOO_BIG: /* It outgrew the buffer on the way: put it back. */
            MQBACK(connection, &comp_code, &reason);
            grow(buffer, 2 * buffer->size);
            break;
        case MQRC_NO_MSG_AVAILABLE:
            printf("no more messages\n");
            return -1;
        default:
            return succeeded("MQGET", comp_code, reason) ? length : -1;
        }
    }
}

static void print_messages(MQHCONN connection, MQHOBJ queue)
{
    struct buffer buffer = {NULL, 0};
    MQLONG length, comp_code, reason;

    grow(&buffer, 65536);
    while ((length = get_next(connection, queue, &buffer)) >= 0) {
        printf("message <");
        fwrite(buffer.bytes, 1, (size_t)length, stdout);
        printf(">\n");
        /* Commit only what was printed. Exiting without a commit returns the message to the queue. */
        if (fflush(stdout) != 0 || ferror(stdout)) {
            perror("amqsget: cannot write the message");
            exit(1);
        }
        MQCMIT(connection, &comp_code, &reason);
        if (!succeeded("MQCMIT", comp_code, reason))
            break;
    }
    free(buffer.bytes);
}

int main(int argc, char **argv)
{
    MQOD descriptor = {MQOD_DEFAULT};
    MQLONG open_options = argc > 3 ? atoi(argv[3]) : MQOO_INPUT_AS_Q_DEF | MQOO_FAIL_IF_QUIESCING;
    MQLONG close_options = argc > 4 ? atoi(argv[4]) : MQCO_NONE;
    MQHCONN connection;
    MQHOBJ queue;

    printf("Sample AMQSGET0 start\n");
    if (argc < 2) {
        printf("Required parameter missing - queue name\n");
        return 99;
    }
    set_name(descriptor.ObjectName, argv[1]);

    connection = connect_to(argc > 2 ? argv[2] : "");
    if (open_queue(connection, &descriptor, open_options, &queue)) {
        print_messages(connection, queue);
        close_queue(connection, &queue, close_options);
    } else {
        printf("unable to open queue for input\n");
    }
    disconnect(&connection);
    printf("Sample AMQSGET0 end\n");
    return exit_status;
}
