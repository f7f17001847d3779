      *> Serves transfer-requester, until no request has come for 15
      *> seconds. MQSAMP_WAIT_SECONDS sets another wait.
      *>
      *>   transfer-server [QMGR]
      *>
      *> Taking a request, posting it to the ledger and replying are
      *> one unit of work: kill the server or the queue manager at any
      *> moment, and either all three have happened or none has.
      *>
      *> bank.mqsc defines the queues. To build it, after
      *> `. setmqenv -s`:  cobc -x transfer-server.cbl
       IDENTIFICATION DIVISION.
       PROGRAM-ID. TRANSFER-SERVER.

       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  MQ-CONSTANTS.       COPY CMQV.
       01  OBJECT-DESCRIPTOR.  COPY CMQODV.
       01  PUT-OPTIONS.        COPY CMQPMOV.
       01  GET-OPTIONS.        COPY CMQGMOV.
      *> Two descriptors from one copybook, each with its own prefix.
       01  REQUEST-DESCRIPTOR.
           COPY CMQMDV REPLACING LEADING ==MQMD== BY ==ASK==.
       01  REPLY-DESCRIPTOR.
           COPY CMQMDV REPLACING LEADING ==MQMD== BY ==REPLY==.

      *> The request and its reply, as transfer-requester has them too.
       01  REQUEST-BUFFER      PIC X(1024).
       01  TRANSFER REDEFINES REQUEST-BUFFER.
           05  FROM-ACCOUNT    PIC X(12).
           05  TO-ACCOUNT      PIC X(12).
           05  AMOUNT          PIC 9(9)V99.
       01  VERDICT             PIC X(40).
           88  ACCEPTED        VALUE "ACCEPTED".

       01  QMGR-NAME           PIC X(48) VALUE SPACES.
       01  HCONN               PIC S9(9) BINARY.
       01  REQUEST-QUEUE       PIC S9(9) BINARY.
       01  OPEN-OPTIONS        PIC S9(9) BINARY.
       01  BUFFER-LENGTH       PIC S9(9) BINARY.
       01  REQUEST-LENGTH      PIC S9(9) BINARY.
       01  COMP-CODE           PIC S9(9) BINARY.
       01  REASON              PIC S9(9) BINARY.
       01  WAIT-SECONDS        PIC 9(5).
       01  CALL-NAME           PIC X(8).
       01  SHOWN-REASON        PIC 9(4).

       PROCEDURE DIVISION.
       MAIN.
           ACCEPT QMGR-NAME FROM ARGUMENT-VALUE
           ACCEPT WAIT-SECONDS FROM ENVIRONMENT "MQSAMP_WAIT_SECONDS"
               ON EXCEPTION MOVE 15 TO WAIT-SECONDS
           END-ACCEPT
           PERFORM CONNECT-AND-OPEN

           PERFORM GET-REQUEST
           PERFORM UNTIL REASON = MQRC-NO-MSG-AVAILABLE
                   OR REASON = MQRC-Q-MGR-QUIESCING
               PERFORM CHECK-CALL
               IF ASK-BACKOUTCOUNT < 3
                   PERFORM SERVE-REQUEST
               ELSE
                   PERFORM SET-REQUEST-ASIDE
               END-IF
               PERFORM GET-REQUEST
           END-PERFORM

           MOVE "MQDISC" TO CALL-NAME
           CALL "MQDISC" USING HCONN COMP-CODE REASON
           PERFORM CHECK-CALL
           STOP RUN.

      *> Shared input lets several servers work on the one queue.
       CONNECT-AND-OPEN.
           MOVE "MQCONN" TO CALL-NAME
           CALL "MQCONN" USING QMGR-NAME HCONN COMP-CODE REASON
           PERFORM CHECK-CALL

           MOVE "BANK.REQUESTS" TO MQOD-OBJECTNAME
           COMPUTE OPEN-OPTIONS = MQOO-INPUT-SHARED
               + MQOO-FAIL-IF-QUIESCING
           MOVE "MQOPEN" TO CALL-NAME
           CALL "MQOPEN" USING HCONN OBJECT-DESCRIPTOR OPEN-OPTIONS
               REQUEST-QUEUE COMP-CODE REASON
           PERFORM CHECK-CALL

           MOVE MQPMO-SYNCPOINT TO MQPMO-OPTIONS.

       GET-REQUEST.
           MOVE MQMI-NONE TO ASK-MSGID
           MOVE MQCI-NONE TO ASK-CORRELID
           COMPUTE MQGMO-OPTIONS = MQGMO-WAIT + MQGMO-SYNCPOINT
               + MQGMO-FAIL-IF-QUIESCING
           COMPUTE MQGMO-WAITINTERVAL = WAIT-SECONDS * 1000
           MOVE LENGTH OF REQUEST-BUFFER TO BUFFER-LENGTH
           MOVE "MQGET" TO CALL-NAME
           CALL "MQGET" USING HCONN REQUEST-QUEUE REQUEST-DESCRIPTOR
               GET-OPTIONS BUFFER-LENGTH REQUEST-BUFFER REQUEST-LENGTH
               COMP-CODE REASON.

       SERVE-REQUEST.
           PERFORM JUDGE-TRANSFER
           IF ACCEPTED
               MOVE "BANK.LEDGER" TO MQOD-OBJECTNAME
               PERFORM FORWARD-REQUEST
           END-IF
           IF COMP-CODE NOT = MQCC-FAILED AND ASK-MSGTYPE = MQMT-REQUEST
               PERFORM SEND-REPLY
           END-IF

           IF COMP-CODE = MQCC-FAILED
      *>       Undo the get and any put. The request comes again, with
      *>       its BackoutCount one higher.
               PERFORM REPORT-CALL
               MOVE "MQBACK" TO CALL-NAME
               CALL "MQBACK" USING HCONN COMP-CODE REASON
               PERFORM CHECK-CALL
           ELSE
               PERFORM COMMIT-WORK
               DISPLAY FUNCTION TRIM(VERDICT)
           END-IF.

       JUDGE-TRANSFER.
           EVALUATE TRUE
               WHEN REQUEST-LENGTH NOT = LENGTH OF TRANSFER
               WHEN AMOUNT IS NOT NUMERIC
                   MOVE "REFUSED, not a transfer" TO VERDICT
               WHEN FROM-ACCOUNT = TO-ACCOUNT
                   MOVE "REFUSED, the accounts are the same" TO VERDICT
               WHEN AMOUNT > 10000
                   MOVE "REFUSED, over the limit of 10000" TO VERDICT
               WHEN OTHER
                   SET ACCEPTED TO TRUE
           END-EVALUATE.

      *> The request names the queue for its reply, and its MsgId
      *> becomes the CorrelId by which the requester finds that reply.
       SEND-REPLY.
           MOVE ASK-REPLYTOQ TO MQOD-OBJECTNAME
           MOVE ASK-REPLYTOQMGR TO MQOD-OBJECTQMGRNAME
           MOVE MQMI-NONE TO REPLY-MSGID
           MOVE ASK-MSGID TO REPLY-CORRELID
           MOVE MQMT-REPLY TO REPLY-MSGTYPE
           MOVE MQFMT-STRING TO REPLY-FORMAT
           MOVE ASK-PERSISTENCE TO REPLY-PERSISTENCE
           MOVE LENGTH OF VERDICT TO BUFFER-LENGTH
           MOVE "MQPUT1" TO CALL-NAME
           CALL "MQPUT1" USING HCONN OBJECT-DESCRIPTOR REPLY-DESCRIPTOR
               PUT-OPTIONS BUFFER-LENGTH VERDICT COMP-CODE REASON.

      *> A request that fails every time would block all behind it.
       SET-REQUEST-ASIDE.
           MOVE "BANK.FAILED" TO MQOD-OBJECTNAME
           PERFORM FORWARD-REQUEST
           PERFORM CHECK-CALL
           PERFORM COMMIT-WORK
           DISPLAY "SET ASIDE on BANK.FAILED".

      *> MQPUT1 opens, puts and closes in one call.
       FORWARD-REQUEST.
      *>   What is kept must not expire as the request would have.
           MOVE MQEI-UNLIMITED TO ASK-EXPIRY
           MOVE SPACES TO MQOD-OBJECTQMGRNAME
           MOVE "MQPUT1" TO CALL-NAME
           CALL "MQPUT1" USING HCONN OBJECT-DESCRIPTOR
               REQUEST-DESCRIPTOR PUT-OPTIONS REQUEST-LENGTH
               REQUEST-BUFFER COMP-CODE REASON.

       COMMIT-WORK.
           MOVE "MQCMIT" TO CALL-NAME
           CALL "MQCMIT" USING HCONN COMP-CODE REASON
           PERFORM CHECK-CALL.

      *> Stopping without MQDISC backs out whatever is uncommitted.
       CHECK-CALL.
           IF COMP-CODE NOT = MQCC-OK
               PERFORM REPORT-CALL
               STOP RUN RETURNING 1
           END-IF.

       REPORT-CALL.
           MOVE REASON TO SHOWN-REASON
           DISPLAY FUNCTION TRIM(CALL-NAME)
               " ended with reason code " SHOWN-REASON UPON SYSERR.
