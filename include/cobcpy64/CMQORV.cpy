      *> CMQORV
      *> One destination of a distribution list.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQOR.
         15 MQOR-OBJECTNAME PIC X(48) VALUE SPACES.
         15 MQOR-OBJECTQMGRNAME PIC X(48) VALUE SPACES.
