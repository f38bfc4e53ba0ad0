;; A stand-in for the game that misbehaves on request, and leaves what it was given in memory.
;; probe.ts names its buttons and addresses.
(module
  (import "hal" "fill" (func $fill (param i32 i32 i32 i32 i32)))
  (import "hal" "cell" (func $cell (param i32 i32 i32 i32)))
  (import "hal" "glyph" (func $glyph (param i32 i32 i32 i32 i32 i32)))
  (import "hal" "border" (func $border (param i32)))
  (memory (export "memory") 1)

  ;; 0 seed, 4 held, 8 steps, 12 hash of all inputs, 16 last inputs, 20 calls to draw, 24 draws done,
  ;; 513 the block (at an odd address on purpose), 1024 the drawing: seven words to a call.
  (func (export "block") (result i32) (i32.const 513))
  (func (export "score") (result i32) (i32.load (i32.const 8)))
  (func (export "save") (param i32))

  (func $count (param $at i32)
    (i32.store (local.get $at) (i32.add (i32.load (local.get $at)) (i32.const 1))))

  ;; A block that begins with 0xBD traps, 0xBE hangs, and 0xBF is refused.
  (func (export "start") (param $seed i32) (param $held i32) (result i32)
    (local $first i32)
    (i32.store (i32.const 0) (local.get $seed))
    (i32.store (i32.const 4) (local.get $held))
    (local.set $first (i32.load8_u (i32.const 513)))
    (if (i32.eq (local.get $first) (i32.const 0xBD)) (then unreachable))
    (loop $hang (br_if $hang (i32.eq (local.get $first) (i32.const 0xBE))))
    (select (i32.const 0x500) (i32.const 0xD00) (i32.eq (local.get $first) (i32.const 0xBF))))

  (func $recurse (param $n i32) (result i32)
    (i32.add (call $recurse (i32.add (local.get $n) (i32.const 1))) (local.get $n)))

  (func (export "step") (param $inputs i32) (result i32)
    (local $pressed i32)
    (call $count (i32.const 8))
    (i32.store (i32.const 12)
      (i32.add (i32.mul (i32.load (i32.const 12)) (i32.const 31)) (local.get $inputs)))
    (local.set $pressed (i32.and (local.get $inputs) (i32.xor (i32.load (i32.const 16)) (i32.const -1))))
    (i32.store (i32.const 16) (local.get $inputs))
    (loop $hang (br_if $hang (i32.and (local.get $pressed) (i32.const 4))))
    (if (i32.and (local.get $pressed) (i32.const 8))
      (then (i32.store (i32.shl (local.get $inputs) (i32.const 20)) (i32.const 1))))
    (if (i32.and (local.get $pressed) (i32.const 16))
      (then (drop (call $recurse (i32.const 0)))))
    ;; Buttons 1 and 2 report Redraw and Save.
    (i32.or (local.get $inputs) (i32.shl (i32.and (local.get $pressed) (i32.const 3)) (i32.const 8))))

  (func (export "draw")
    (local $at i32) (local $left i32)
    (local $kind i32) (local $a i32) (local $b i32) (local $c i32) (local $d i32) (local $e i32)
    (if (i32.eqz (i32.load (i32.const 24)))
      (then (call $fill (i32.const 0) (i32.const 0) (i32.const 128) (i32.const 160) (i32.const 9))))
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
        (local.set $at (i32.add (local.get $at) (i32.const 28)))
        (local.set $left (i32.sub (local.get $left) (i32.const 1)))
        (br $next)))
    (call $count (i32.const 24))))
