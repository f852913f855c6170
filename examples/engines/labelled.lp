#include "rota.lp".

#test "somebody is on call" {
  stable:       ?covered => true.
  well_founded: ?covered => unknown.
}
