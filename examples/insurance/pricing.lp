% The yearly premium of a car insurance. All of it is invented.
%
% An application states, for a driver D:
%   applicant(D).   born(D, Date).   licensed(D, Date).   lives_in(D, Region).   starts(D, Date).
%   car(D, Kilowatts, Value).   mileage(D, Kilometres).   claim(D, Number, Amount).
%   garage(D).   convicted(D).   referred_by(D, Other).
#division exact.
#facts region("Region", "Factor", "Flood risk") = "regions.csv".
#defined applicant/1. #defined born/2. #defined licensed/2. #defined lives_in/2. #defined starts/2.
#defined car/3. #defined mileage/2. #defined claim/3. #defined garage/1. #defined convicted/1.
#defined referred_by/2.

% The driver
age(D, A) :- born(D, B), starts(D, S), A = @years_between(B, S).
experience(D, Y) :- licensed(D, L), starts(D, S), Y = @years_between(L, S).
young(D) :- age(D, A), A < 25.
senior(D) :- age(D, A), A >= 75.
novice(D) :- experience(D, Y), Y < 3.
claims(D, N) :- applicant(D), N = #count { C : claim(D, C, _) }.
claimed(D, T) :- applicant(D), T = #sum { A, C : claim(D, C, A) }.

% The car
powerful(D) :- car(D, K, _), K > 150.
luxury(D) :- car(D, _, V), V >= 80000.

% Who gets no quote
declined(D, under_age) :- age(D, A), A < 18.
declined(D, conviction) :- convicted(D), novice(D).
declined(D, claims) :- claims(D, N), N > 3.
declined(D, power) :- young(D), powerful(D).
referred(D) :- luxury(D), not garage(D).
referred(D) :- claimed(D, T), T > 20000.
insurable(D) :- applicant(D), not declined(D, _), not referred(D).

% Surcharges and discounts, in per cent
surcharge(D, young, 40) :- young(D).
surcharge(D, senior, 15) :- senior(D).
surcharge(D, novice, 20) :- novice(D), not young(D).
surcharge(D, conviction, 50) :- convicted(D).
surcharge(D, claims, 10 * N) :- claims(D, N), N >= 1.
surcharge(D, mileage, 12) :- mileage(D, M), M > 25000.
surcharge(D, flood, 8) :- lives_in(D, R), region(R, _, "yes"), not garage(D).
careful(D) :- claims(D, 0), experience(D, Y), Y >= 5, not convicted(D).
trusted(D) :- referred_by(D, O), careful(O).
trusted(D) :- referred_by(D, O), trusted(O), not convicted(O).
discount(D, careful, 15) :- careful(D).
discount(D, mileage, 10) :- mileage(D, M), M <= 6000.
discount(D, referral, 5) :- trusted(D).

% The price
base(D, 300 + K * 1.5 + V / 200) :- car(D, K, V).
adjustment(D, S - R) :- applicant(D), S = #sum { P, W : surcharge(D, W, P) }, R = #sum { P, W : discount(D, W, P) }.
premium(D, round(B * F * (100 + A) / 100, 2)) :-
    insurable(D), base(D, B), adjustment(D, A), lives_in(D, R), region(R, F, _).

:- premium(D, P), premium(D, Q), P < Q.
