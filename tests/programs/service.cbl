      *> A service as CICS would run it: it never connects, and moves a
      *> message under its monitor's transaction. See xa_cobol.c.
       IDENTIFICATION DIVISION.
       PROGRAM-ID. SERVICE.
       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  MQ-CONSTANTS. COPY CMQV.
       01  OD.           COPY CMQODV.
       01  MD.           COPY CMQMDV.
       01  PMO.          COPY CMQPMOV.
       01  GMO.          COPY CMQGMOV.
       01  HOBJ          PIC S9(9) BINARY.
       01  OPTS          PIC S9(9) BINARY.
       01  LEN           PIC S9(9) BINARY.
       01  CC            PIC S9(9) BINARY.
       01  RC            PIC S9(9) BINARY.
       01  BODY          PIC X(8).
       PROCEDURE DIVISION.
           MOVE "Q" TO MQOD-OBJECTNAME
           COMPUTE OPTS = MQOO-INPUT-SHARED + MQOO-OUTPUT
           CALL "MQOPEN" USING MQHC-DEF-HCONN OD OPTS HOBJ CC RC
           PERFORM CHECK-REASON
           MOVE MQMI-NONE TO MQMD-MSGID
           MOVE MQGMO-SYNCPOINT TO MQGMO-OPTIONS
           CALL "MQGET" USING MQHC-DEF-HCONN HOBJ MD GMO 8 BODY LEN
               CC RC
           PERFORM CHECK-REASON
           MOVE MQPMO-SYNCPOINT TO MQPMO-OPTIONS
           CALL "MQPUT" USING MQHC-DEF-HCONN HOBJ MD PMO 3 "out" CC RC
           PERFORM CHECK-REASON
           CALL "MQCMIT" USING MQHC-DEF-HCONN CC RC
           IF RC NOT = MQRC-ENVIRONMENT-ERROR
               GOBACK RETURNING 1
           END-IF
           CALL "MQDISC" USING MQHC-DEF-HCONN CC RC
           GOBACK RETURNING RC.

       CHECK-REASON.
           IF RC NOT = MQRC-NONE
               GOBACK RETURNING RC
           END-IF.
