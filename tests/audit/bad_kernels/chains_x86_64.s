# Two chains, in registers 0 and 1.
.intel_syntax noprefix
kernel:
  ${load} ${r}${a}, [rdi]
  ${load} ${r}${b}, [rdi + 1024]
  ${load} ${r}0, [rdi + 2048]
  ${load} ${r}1, [rdi + ${second_seed}]
  ${before}
1:
  ${first_step}
  ${second_step}
  ${extra}
  dec rdx
  ${repeat}
  ${store} [rsi], ${r}0
  ${store} ${second_output}, ${r}1
  ret
shapes:
  .byte 1
  .zero 15
  .fill 8, 2, 64
  .zero 16
  .fill 8, 1, ${tile_rows}
  .zero 8
