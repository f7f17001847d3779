/* Puts each line of standard input on a queue, until an empty line or the end of the input.
 *
 *   amqsput QUEUE [QMGR [OPEN-OPTIONS [CLOSE-OPTIONS [TARGET-QMGR [DYNAMIC-QUEUE]]]]]
 *
 * To build it, after `. setmqenv -s`:  cc -o amqsput amqsput.c -lmqm
 */
#define _POSIX_C_SOURCE 200809L /* for getline */
#include "sample.h"

static int put_text(MQHCONN connection, MQHOBJ queue, char *text, MQLONG length)
{
    /* MQPUT writes the new MsgId into the descriptor, so each message starts from a fresh one. */
    MQMD message = {MQMD_DEFAULT};
    MQPMO options = {MQPMO_DEFAULT};
    MQLONG comp_code, reason;

    memcpy(message.Format, MQFMT_STRING, MQ_FORMAT_LENGTH);
    /* Outside syncpoint, a persistent message is on disk by the time MQPUT returns. */
    options.Options = MQPMO_NO_SYNCPOINT | MQPMO_FAIL_IF_QUIESCING;
    MQPUT(connection, queue, &message, &options, length, text, &comp_code, &reason);
    return succeeded("MQPUT", comp_code, reason);
}

static void put_lines(MQHCONN connection, MQHOBJ queue)
{
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length;

    while ((length = getline(&line, &capacity, stdin)) > 0) {
        if (line[length - 1] == '\n')
            length--;
        if (length == 0 || !put_text(connection, queue, line, (MQLONG)length))
            break;
    }
    free(line);
}

int main(int argc, char **argv)
{
    MQOD descriptor = {MQOD_DEFAULT};
    MQLONG open_options = argc > 3 ? atoi(argv[3]) : MQOO_OUTPUT | MQOO_FAIL_IF_QUIESCING;
    MQLONG close_options = argc > 4 ? atoi(argv[4]) : MQCO_NONE;
    MQHCONN connection;
    MQHOBJ queue;

    printf("Sample AMQSPUT0 start\n");
    if (argc < 2) {
        printf("Required parameter missing - queue name\n");
        return 99;
    }
    set_name(descriptor.ObjectName, argv[1]);
    if (argc > 5)
        set_name(descriptor.ObjectQMgrName, argv[5]);
    if (argc > 6)
        set_name(descriptor.DynamicQName, argv[6]);

    connection = connect_to(argc > 2 ? argv[2] : "");
    printf("target queue is %s\n", argv[1]);
    if (open_queue(connection, &descriptor, open_options, &queue)) {
        put_lines(connection, queue);
        close_queue(connection, &queue, close_options);
    } else {
        printf("unable to open queue for output\n");
    }
    disconnect(&connection);
    printf("Sample AMQSPUT0 end\n");
    return exit_status;
}
