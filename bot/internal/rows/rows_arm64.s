#include "textflag.h"

// WEIGH multiplies the 8 weights in one register by the factor in V12, and adds them to two
// registers of sums. These are SMLAL and SMLAL2, for which Go's assembler has no names.
#define WEIGH(weights, low, high) \
	WORD $(0x0e6c8000 | weights<<5 | low); \
	WORD $(0x4e6c8000 | weights<<5 | high)

// Add keeps one tile of the sum in V0 to V7 while it passes over the terms.
// R0 and R2 are that tile of the sum and of row 0, R5 is a row's size in bytes,
// R1 counts the columns left, and R6 walks the terms from R3 to R4.
//
// func Add(sum []int32, matrix []int16, terms []Term)
TEXT ·Add(SB), NOSPLIT, $0-72
	MOVD sum_base+0(FP), R0
	MOVD sum_len+8(FP), R1
	MOVD matrix_base+24(FP), R2
	MOVD terms_base+48(FP), R3
	MOVD terms_len+56(FP), R4
	CBZ  R4, done
	ADD  R4<<2, R3, R4
	LSL  $1, R1, R5

tile:
	ADD  $64, R0, R9
	VLD1 (R0), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1 (R9), [V4.S4, V5.S4, V6.S4, V7.S4]
	MOVD R3, R6

term:
	MOVHU (R6), R7
	MOVH  2(R6), R8
	MADD  R5, R2, R7, R7
	VDUP  R8, V12.H8
	VLD1  (R7), [V8.H8, V9.H8, V10.H8, V11.H8]
	WEIGH(8, 0, 1)
	WEIGH(9, 2, 3)
	WEIGH(10, 4, 5)
	WEIGH(11, 6, 7)
	ADD   $4, R6
	CMP   R4, R6
	BNE   term

	VST1 [V0.S4, V1.S4, V2.S4, V3.S4], (R0)
	VST1 [V4.S4, V5.S4, V6.S4, V7.S4], (R9)
	ADD  $128, R0
	ADD  $64, R2
	SUBS $32, R1
	BGT  tile

done:
	RET
