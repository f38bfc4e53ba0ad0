;; A stand-in for a game that misbehaves on request, and leaves what it was given in memory.
;; probe.ts names its buttons and addresses, and chooses which functions it exports.
(module
  (import "hal" "fill" (func $fill (param i32 i32 i32 i32 i32)))
  (import "hal" "cell" (func $cell (param i32 i32 i32 i32)))
  (import "hal" "glyph" (func $glyph (param i32 i32 i32 i32 i32 i32)))
  (import "hal" "border" (func $border (param i32)))
  (import "hal" "bitmap" (func $bitmap (param i32 i32 i32 i32 i32 i32 i32)))
  (import "env" "console.log" (func $log (param i32)))
  (import "env" "abort" (func $abort (param i32 i32 i32 i32)))
  (import "env" "memoryBytes" (func $memoryBytes (result i32)))
  (memory (export "memory") 1)
  (global $steps (mut i32) (i32.const 1000))
  ;; EXPORTS

  (func $add (param $at i32) (param $more i32)
    (i32.store (local.get $at) (i32.add (i32.load (local.get $at)) (local.get $more))))
  (func $hash (param $at i32) (param $value i32)
    (i32.store (local.get $at)
      (i32.add (i32.mul (i32.load (local.get $at)) (i32.const 31)) (local.get $value))))
  (func $take (param $at i32) (result i32)
    (i32.load (local.get $at))
    (i32.store (local.get $at) (i32.const 0)))
  (func $countDown (param $at i32) (result i32)
    (if (i32.load (local.get $at)) (then (call $add (local.get $at) (i32.const -1))))
    (i32.ne (i32.load (local.get $at)) (i32.const 0)))

  ;; The block is at an odd address on purpose.
  (func $block (result i32) (i32.const 513))
  (func $blockBytes (result i32) (i32.const 480))
  (func $smallBlockBytes (result i32) (i32.const 328))
  (func $score (result i32) (i32.load (i32.const 8)))
  (func $save (param i32))
  (func $saveSlice (result i32) (call $countDown (i32.const 92)))
  (func $isSteering (result i32) (i32.load (i32.const 32)))
  (func $wantsLog (result i32) (i32.eqz (i32.load (i32.const 36))))

  (func $sticks (param i32 i32 i32 i32)
    (i32.store (i32.const 40) (local.get 0))
    (i32.store (i32.const 44) (local.get 1))
    (i32.store (i32.const 48) (local.get 2))
    (i32.store (i32.const 52) (local.get 3))
    (call $add (i32.const 56) (i32.const 1)))

  ;; It ignores zeros.
  (func $receive (param $byte i32) (result i32)
    (call $receiveAll (local.get $byte))
    (i32.ne (local.get $byte) (i32.const 0)))
  (func $receiveAll (param $byte i32)
    (call $add (i32.const 60) (i32.const 1))
    (call $hash (i32.const 64) (local.get $byte)))

  ;; It sends so many of the letter x.
  (func $transmit (result i32)
    (if (i32.eqz (i32.load (i32.const 68))) (then (return (i32.const -1))))
    (call $add (i32.const 68) (i32.const -1))
    (i32.const 120))

  ;; A block that begins with 0xBD traps, 0xBE hangs, 0xBF is refused, 0xC0 has an impossible game,
  ;; and 0xC1 turns the log off.
  (func $start (param $seed i32) (param $held i32) (result i32)
    (local $first i32)
    (drop (call $plainStart (local.get $seed) (local.get $held)))
    (local.set $first (i32.load8_u (i32.const 513)))
    (if (i32.eq (local.get $first) (i32.const 0xBD)) (then unreachable))
    (loop $hang (br_if $hang (i32.eq (local.get $first) (i32.const 0xBE))))
    (if (i32.eq (local.get $first) (i32.const 0xC0)) (then (return (i32.const 0x8000D00))))
    (i32.store (i32.const 36) (i32.eq (local.get $first) (i32.const 0xC1)))
    (select (i32.const 0x500) (i32.const 0xD00) (i32.eq (local.get $first) (i32.const 0xBF))))
  (func $plainStart (param $seed i32) (param $held i32) (result i32)
    (i32.store (i32.const 0) (local.get $seed))
    (i32.store (i32.const 4) (local.get $held))
    (i32.store (i32.const 84) (call $memoryBytes))
    (i32.const 0))

  ;; As a start function, it goes as deep into the C stack as any cart can.
  (func $drawAndAbort
    (call $glyph (i32.const 8) (i32.const 8) (i32.const 0) (i32.const 65) (i32.const 1) (i32.const 2))
    (call $abort (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0)))

  (func $recurse (param $n i32) (result i32)
    (i32.add (call $recurse (i32.add (local.get $n) (i32.const 1))) (local.get $n)))

  (func $step (param $inputs i32) (result i32)
    (local $pressed i32)
    (global.set $steps (i32.add (global.get $steps) (i32.const 1)))
    (call $add (i32.const 8) (i32.const 1))
    (call $hash (i32.const 12) (local.get $inputs))
    (local.set $pressed (i32.and (local.get $inputs) (i32.xor (i32.load (i32.const 16)) (i32.const -1))))
    (i32.store (i32.const 16) (local.get $inputs))
    (loop $hang (br_if $hang (i32.and (local.get $pressed) (i32.const 4))))
    (if (i32.and (local.get $pressed) (i32.const 8))
      (then (i32.store (i32.shl (local.get $inputs) (i32.const 20)) (i32.const 1))))
    (if (i32.and (local.get $pressed) (i32.const 16))
      (then (drop (call $recurse (i32.const 0)))))
    (if (i32.load (i32.const 72)) (then (call $log (call $take (i32.const 72)))))
    (if (i32.load (i32.const 76))
      (then (call $abort (i32.load (i32.const 76)) (i32.const 0) (i32.const 0) (i32.const 0))))
    (if (i32.load (i32.const 88)) (then (call $add (i32.const 713) (i32.const 1))))
    ;; Buttons 1 and 2 report Redraw and Save.
    (i32.or
      (i32.or (i32.and (local.get $inputs) (i32.const 0xFF))
              (i32.shl (i32.and (local.get $inputs) (i32.const 0x180000)) (i32.const 6)))
      (i32.or (call $take (i32.const 28))
              (i32.shl (i32.and (local.get $pressed) (i32.const 3)) (i32.const 8)))))

  ;; Each slice is the whole drawing.
  (func $drawSlice (result i32)
    (call $draw)
    (call $countDown (i32.const 80)))

  ;; The drawing has eight words to a call.
  (func $draw
    (local $at i32) (local $left i32)
    (local $kind i32) (local $a i32) (local $b i32) (local $c i32) (local $d i32) (local $e i32)
    (local.set $at (i32.const 1024))
    (local.set $left (i32.load (i32.const 20)))
    (block $done
      (loop $next
        (br_if $done (i32.eqz (local.get $left)))
        (local.set $kind (i32.load (local.get $at)))
        (local.set $a (i32.load offset=4 (local.get $at)))
        (local.set $b (i32.load offset=8 (local.get $at)))
        (local.set $c (i32.load offset=12 (local.get $at)))
        (local.set $d (i32.load offset=16 (local.get $at)))
        (local.set $e (i32.load offset=20 (local.get $at)))
        (if (i32.eq (local.get $kind) (i32.const 0))
          (then (call $fill (local.get $a) (local.get $b) (local.get $c) (local.get $d) (local.get $e))))
        (if (i32.eq (local.get $kind) (i32.const 1))
          (then (call $cell (local.get $a) (local.get $b) (local.get $c) (local.get $d))))
        (if (i32.eq (local.get $kind) (i32.const 2))
          (then (call $glyph (local.get $a) (local.get $b) (local.get $c) (local.get $d) (local.get $e)
                             (i32.load offset=24 (local.get $at)))))
        (if (i32.eq (local.get $kind) (i32.const 3)) (then (call $border (local.get $a))))
        (if (i32.eq (local.get $kind) (i32.const 4))
          (then (call $bitmap (local.get $a) (local.get $b) (local.get $c) (local.get $d) (local.get $e)
                              (i32.load offset=24 (local.get $at)) (i32.load offset=28 (local.get $at)))))
        (local.set $at (i32.add (local.get $at) (i32.const 32)))
        (local.set $left (i32.sub (local.get $left) (i32.const 1)))
        (br $next)))
    (call $add (i32.const 24) (i32.const 1))))
