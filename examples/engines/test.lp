#include "rota.lp".

#test "somebody is on call" {
  ?covered => true.
}
