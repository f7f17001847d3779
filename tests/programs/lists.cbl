      *> A distribution list by offset, in the program's byte order.
       IDENTIFICATION DIVISION.
       PROGRAM-ID. LISTS.
       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  OPEN-DATA.
           05  OD.                 COPY CMQODV.
           05  QUEUES OCCURS 2.    COPY CMQORV.
           05  RESPONSES OCCURS 2. COPY CMQRRV.
       01  PUT-DATA.
           05  PMO.                COPY CMQPMOV.
           05  FEEDBACKS           PIC S9(9) BINARY OCCURS 2.
       01  MD.                     COPY CMQMDV.
       01  HCONN                   PIC S9(9) BINARY.
       01  CC                      PIC S9(9) BINARY.
       01  RC                      PIC S9(9) BINARY.
       PROCEDURE DIVISION.
           CALL "MQCONN" USING "QM1" HCONN CC RC
           MOVE 2 TO MQOD-VERSION MQOD-RECSPRESENT
                     MQPMO-VERSION MQPMO-RECSPRESENT
           MOVE LENGTH OF OD TO MQOD-OBJECTRECOFFSET
           COMPUTE MQOD-RESPONSERECOFFSET = LENGTH OF OD + 2 * 96
           MOVE "Q" TO MQOR-OBJECTNAME (1)
           MOVE "MISSING" TO MQOR-OBJECTNAME (2)
           MOVE 8 TO MQPMO-PUTMSGRECFIELDS
           MOVE LENGTH OF PMO TO MQPMO-PUTMSGRECOFFSET
           MOVE 65540 TO FEEDBACKS (1) FEEDBACKS (2)
           CALL "MQPUT1" USING HCONN OD MD PMO 2 "hi" CC RC
           DISPLAY RC " " MQRR-REASON (1) " " MQRR-REASON (2)
               " " FEEDBACKS (1)
           STOP RUN.
