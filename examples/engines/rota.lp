% Whichever of two engineers is not away is on call. The rules do not say which.
on_call(ada) :- not on_call(lin).
on_call(lin) :- not on_call(ada).
covered :- on_call(_).
