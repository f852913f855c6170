% Thirty rules of a shop, in whole numbers so that clingo and Prolog can run them too.
minor(C) :- age(C, A), A < 18.
senior(C) :- age(C, A), A >= 65.
adult(C) :- customer(C), not minor(C).
loyal(C) :- years(C, Y), Y >= 5.
domestic(C) :- country(C, N), home(N).
abroad(C) :- customer(C), not domestic(C).
embargoed(C) :- country(C, N), embargo(N).
spent(C, S) :- customer(C), S = #sum { V, O : order(O, C, V) }.
large_order(C) :- order(_, C, V), V > 900.
late_payer(C) :- order(O, C, _), overdue(O).
risky(C) :- late_payer(C), not loyal(C).
risky(C) :- abroad(C), large_order(C), years(C, Y), Y < 2.
blocked(C) :- embargoed(C).
blocked(C) :- risky(C), minor(C).
active(C) :- customer(C), not blocked(C).
gold(C) :- active(C), spent(C, S), S > 1500.
gold(C) :- active(C), loyal(C), spent(C, S), S > 1000.
silver(C) :- active(C), spent(C, S), S > 600, not gold(C).
tier(C, gold) :- gold(C).
tier(C, silver) :- silver(C).
tier(C, basic) :- active(C), not gold(C), not silver(C).
vouched(C) :- referred(C, R), gold(R).
vouched(C) :- referred(C, R), vouched(R), not risky(R).
bonus(C) :- senior(C), domestic(C).
bonus(C) :- vouched(C), adult(C).
discount(C, D) :- tier(C, T), rate(T, R), bonus(C), D = R + 2.
discount(C, R) :- tier(C, T), rate(T, R), not bonus(C).
free_shipping(C) :- domestic(C), discount(C, D), D >= 10.
credit(C, L) :- adult(C), active(C), spent(C, S), discount(C, D), not risky(C), L = S * 2 + D * 100.
offer(C) :- credit(C, L), L > 2500, free_shipping(C).
