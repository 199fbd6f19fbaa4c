# Every password is pass:wörd.
users:
  owner: {password: "$2a$04$GoPoNuyYqfR4LKD4pUEVdOVlCcYX.TQIGPaNB6EdH7NIqssmO3FSK", roles: [rowan-admin]}
  zoë: {password: "$2a$04$GoPoNuyYqfR4LKD4pUEVdOVlCcYX.TQIGPaNB6EdH7NIqssmO3FSK", read: [sales, clicks]}
  newcomer: {password: "$2a$04$GoPoNuyYqfR4LKD4pUEVdOVlCcYX.TQIGPaNB6EdH7NIqssmO3FSK"}
