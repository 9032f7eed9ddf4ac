// Two chains, in registers 0 and 1, with the factors in 14 and 15.
.arch armv8.6-a+sve+sme
kernel:
  ldp q14, q15, [x0]
  ldr q0, [x0, #32]
  ldr q1, [x0, #${second_seed}]
  ${before}
1:
  ${first_step}
  ${second_step}
  ${extra}
  subs x2, x2, #1
  ${repeat}
  str q0, [x1]
  ${second_output}
  ret
