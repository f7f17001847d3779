      *> Asks transfer-server for one transfer, as a cash machine
      *> would: the customer will not wait, so the request expires
      *> after 5 seconds. MQSAMP_WAIT_SECONDS sets another limit.
      *>
      *>   timed-requester QMGR [FROM TO AMOUNT]
      *>
      *> Each request gets one answer, a reply or an expiry report,
      *> unless the server sets it aside on BANK.FAILED.
      *> Expiry cannot stop a server that has already taken it, so the
      *> answer may come after the customer was told "no". Each run
      *> first settles such answers, and reverses what was accepted.
      *>
      *> bank.mqsc and timed-requester.mqsc define the queues. To build
      *> it, after `. setmqenv -s`:  cobc -x timed-requester.cbl
       IDENTIFICATION DIVISION.
       PROGRAM-ID. TIMED-REQUESTER.

       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  MQ-CONSTANTS.       COPY CMQV.
       01  OBJECT-DESCRIPTOR.  COPY CMQODV.
       01  PUT-OPTIONS.        COPY CMQPMOV.
       01  GET-OPTIONS.        COPY CMQGMOV.
       01  REQUEST-DESCRIPTOR.
           COPY CMQMDV REPLACING LEADING ==MQMD== BY ==ASK==.
       01  ANSWER-DESCRIPTOR.
           COPY CMQMDV REPLACING LEADING ==MQMD== BY ==ANSWER==.
       01  COPY-DESCRIPTOR.
           COPY CMQMDV REPLACING LEADING ==MQMD== BY ==PENDING==.

      *> The request and its reply, as transfer-server has them too.
       01  TRANSFER.
           05  FROM-ACCOUNT    PIC X(12).
           05  TO-ACCOUNT      PIC X(12).
           05  AMOUNT          PIC 9(9)V99.
       01  VERDICT             PIC X(40).
           88  ACCEPTED        VALUE "ACCEPTED".

       01  QMGR-NAME           PIC X(48) VALUE SPACES.
       01  HCONN               PIC S9(9) BINARY.
       01  ANSWER-QUEUE        PIC S9(9) BINARY.
       01  PENDING-QUEUE       PIC S9(9) BINARY.
       01  OPEN-OPTIONS        PIC S9(9) BINARY.
       01  DATA-LENGTH         PIC S9(9) BINARY.
       01  COMP-CODE           PIC S9(9) BINARY.
       01  REASON              PIC S9(9) BINARY.

       01  ARGUMENT-COUNT      PIC 9(4).
       01  FROM-WORD           PIC X(80).
       01  TO-WORD             PIC X(80).
       01  AMOUNT-WORD         PIC X(80).
       01  WAIT-SECONDS        PIC 9(5).
       01  CALL-NAME           PIC X(8).
       01  SHOWN-AMOUNT        PIC Z(8)9.99.
       01  SHOWN-REASON        PIC 9(4).

       PROCEDURE DIVISION.
       MAIN.
           PERFORM READ-ARGUMENTS
           PERFORM CONNECT-AND-OPEN

           MOVE MQCI-NONE TO ANSWER-CORRELID
           PERFORM GET-ANSWER
           PERFORM UNTIL REASON = MQRC-NO-MSG-AVAILABLE
               PERFORM SETTLE-LATE-ANSWER
               MOVE MQCI-NONE TO ANSWER-CORRELID
               PERFORM GET-ANSWER
           END-PERFORM

           IF ARGUMENT-COUNT = 4
               PERFORM SEND-REQUEST
               PERFORM AWAIT-ANSWER
           END-IF
           MOVE "MQDISC" TO CALL-NAME
           CALL "MQDISC" USING HCONN COMP-CODE REASON
           PERFORM CHECK-CALL
           STOP RUN.

       READ-ARGUMENTS.
           ACCEPT WAIT-SECONDS FROM ENVIRONMENT "MQSAMP_WAIT_SECONDS"
               ON EXCEPTION MOVE 5 TO WAIT-SECONDS
           END-ACCEPT
           ACCEPT ARGUMENT-COUNT FROM ARGUMENT-NUMBER
           ACCEPT QMGR-NAME FROM ARGUMENT-VALUE
           ACCEPT FROM-WORD FROM ARGUMENT-VALUE
           ACCEPT TO-WORD FROM ARGUMENT-VALUE
           ACCEPT AMOUNT-WORD FROM ARGUMENT-VALUE
           COMPUTE AMOUNT = FUNCTION NUMVAL(AMOUNT-WORD)
      *>   COBOL cuts whatever does not fit, so check that all does.
           IF ARGUMENT-COUNT NOT = 1 AND (ARGUMENT-COUNT NOT = 4
               OR FROM-WORD(13:) NOT = SPACES
               OR TO-WORD(13:) NOT = SPACES
               OR FUNCTION TEST-NUMVAL(AMOUNT-WORD) NOT = 0
               OR AMOUNT NOT = FUNCTION NUMVAL(AMOUNT-WORD))
               DISPLAY "Usage: timed-requester QMGR [FROM TO AMOUNT]"
                   UPON SYSERR
               STOP RUN RETURNING 2
           END-IF.

      *> Exclusive input proves that nobody still waits for an answer
      *> that we find. Each machine would have its own two queues.
       CONNECT-AND-OPEN.
           MOVE "MQCONN" TO CALL-NAME
           CALL "MQCONN" USING QMGR-NAME HCONN COMP-CODE REASON
           PERFORM CHECK-CALL

           MOVE "MQOPEN" TO CALL-NAME
           COMPUTE OPEN-OPTIONS = MQOO-INPUT-EXCLUSIVE + MQOO-OUTPUT
           MOVE "ATM.ANSWERS" TO MQOD-OBJECTNAME
           CALL "MQOPEN" USING HCONN OBJECT-DESCRIPTOR OPEN-OPTIONS
               ANSWER-QUEUE COMP-CODE REASON
           PERFORM CHECK-CALL
           MOVE "ATM.PENDING" TO MQOD-OBJECTNAME
           CALL "MQOPEN" USING HCONN OBJECT-DESCRIPTOR OPEN-OPTIONS
               PENDING-QUEUE COMP-CODE REASON
           PERFORM CHECK-CALL

           COMPUTE MQPMO-OPTIONS = MQPMO-SYNCPOINT + MQPMO-NEW-MSG-ID
           COMPUTE MQGMO-OPTIONS = MQGMO-SYNCPOINT + MQGMO-WAIT
               + MQGMO-FAIL-IF-QUIESCING.

      *> The answer and the copy go, and the reversal is sent, in one
      *> unit of work: so it is sent once. It must never expire.
       SETTLE-LATE-ANSWER.
           PERFORM TAKE-COPY
           IF ACCEPTED
               MOVE FUNCTION CONCATENATE(TO-ACCOUNT FROM-ACCOUNT)
                   TO TRANSFER(1:24)
               PERFORM PUT-TRANSFER
               MOVE "SENT, to reverse a late transfer" TO VERDICT
           END-IF
           PERFORM COMMIT-WORK
           PERFORM SHOW-VERDICT.

      *> The copy is committed with the request, so even if we are
      *> killed now, the next run knows what its answer is about.
       SEND-REQUEST.
           MOVE FROM-WORD TO FROM-ACCOUNT
           MOVE TO-WORD TO TO-ACCOUNT
           COMPUTE AMOUNT = FUNCTION NUMVAL(AMOUNT-WORD)
           MOVE MQMT-REQUEST TO ASK-MSGTYPE
           MOVE "ATM.ANSWERS" TO ASK-REPLYTOQ
           MOVE MQRO-EXPIRATION TO ASK-REPORT
           COMPUTE ASK-EXPIRY = WAIT-SECONDS * 10
           PERFORM PUT-TRANSFER

           MOVE ASK-MSGID TO PENDING-CORRELID
           MOVE "MQPUT" TO CALL-NAME
           CALL "MQPUT" USING HCONN PENDING-QUEUE COPY-DESCRIPTOR
               PUT-OPTIONS LENGTH OF TRANSFER TRANSFER COMP-CODE REASON
           PERFORM CHECK-CALL
           PERFORM COMMIT-WORK.

      *> Two seconds more give the expiry report time to come.
       AWAIT-ANSWER.
           COMPUTE MQGMO-WAITINTERVAL = (WAIT-SECONDS + 2) * 1000
           MOVE ASK-MSGID TO ANSWER-CORRELID
           PERFORM GET-ANSWER
           IF REASON = MQRC-NO-MSG-AVAILABLE
               MOVE "TIMED OUT" TO VERDICT
           ELSE
               PERFORM TAKE-COPY
               PERFORM COMMIT-WORK
           END-IF
           PERFORM SHOW-VERDICT.

      *> In a reply and a report alike, CorrelId is the request's MsgId.
       GET-ANSWER.
           MOVE MQMI-NONE TO ANSWER-MSGID
           MOVE SPACES TO VERDICT
           MOVE "MQGET" TO CALL-NAME
           CALL "MQGET" USING HCONN ANSWER-QUEUE ANSWER-DESCRIPTOR
               GET-OPTIONS LENGTH OF VERDICT VERDICT DATA-LENGTH
               COMP-CODE REASON
           IF REASON NOT = MQRC-NO-MSG-AVAILABLE
               PERFORM CHECK-CALL
               IF ANSWER-FEEDBACK = MQFB-EXPIRATION
                   MOVE "EXPIRED, and never made" TO VERDICT
               END-IF
           END-IF.

       TAKE-COPY.
           MOVE MQMI-NONE TO PENDING-MSGID
           MOVE ANSWER-CORRELID TO PENDING-CORRELID
           CALL "MQGET" USING HCONN PENDING-QUEUE COPY-DESCRIPTOR
               GET-OPTIONS LENGTH OF TRANSFER TRANSFER DATA-LENGTH
               COMP-CODE REASON
           PERFORM CHECK-CALL.

       PUT-TRANSFER.
           MOVE "BANK.REQUESTS" TO MQOD-OBJECTNAME
           MOVE MQFMT-STRING TO ASK-FORMAT
           MOVE "MQPUT1" TO CALL-NAME
           CALL "MQPUT1" USING HCONN OBJECT-DESCRIPTOR
               REQUEST-DESCRIPTOR PUT-OPTIONS LENGTH OF TRANSFER
               TRANSFER COMP-CODE REASON
           PERFORM CHECK-CALL.

       COMMIT-WORK.
           MOVE "MQCMIT" TO CALL-NAME
           CALL "MQCMIT" USING HCONN COMP-CODE REASON
           PERFORM CHECK-CALL.

       SHOW-VERDICT.
           MOVE AMOUNT TO SHOWN-AMOUNT
           DISPLAY FUNCTION TRIM(FROM-ACCOUNT) " "
               FUNCTION TRIM(TO-ACCOUNT) " "
               FUNCTION TRIM(SHOWN-AMOUNT) ": " FUNCTION TRIM(VERDICT).

      *> Stopping without MQDISC backs out whatever is uncommitted.
       CHECK-CALL.
           IF COMP-CODE NOT = MQCC-OK
               MOVE REASON TO SHOWN-REASON
               DISPLAY FUNCTION TRIM(CALL-NAME)
                   " ended with reason code " SHOWN-REASON UPON SYSERR
               STOP RUN RETURNING 1
           END-IF.
