#include "textflag.h"

// Both functions keep one tile of the sum in registers while they pass over the terms.
// DI and SI are that tile of the sum and of row 0, R8 is a row's size in bytes,
// CX counts the columns left, and BX walks the terms from R9 to R10.

// MERGE interleaves the sums of 8 even and 8 odd columns, and adds them to the tile.
#define MERGE(even, odd, offset) \
	VPUNPCKLDQ odd, even, Y4; \
	VPUNPCKHDQ odd, even, Y5; \
	VPERM2I128 $0x20, Y5, Y4, Y6; \
	VPERM2I128 $0x31, Y5, Y4, Y7; \
	VPADDD     offset(DI), Y6, Y6; \
	VPADDD     (offset+32)(DI), Y7, Y7; \
	VMOVDQU    Y6, offset(DI); \
	VMOVDQU    Y7, (offset+32)(DI)

// func addAVX2(sum []int32, matrix []int16, terms []Term)
TEXT ·addAVX2(SB), NOSPLIT, $0-72
	MOVQ sum_base+0(FP), DI
	MOVQ sum_len+8(FP), CX
	MOVQ matrix_base+24(FP), SI
	MOVQ terms_base+48(FP), R9
	MOVQ terms_len+56(FP), R10
	LEAQ (R9)(R10*4), R10
	LEAQ (CX)(CX*1), R8
	CMPQ R9, R10
	JEQ  done

tile:
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	MOVQ  R9, BX

term:
	// VPMADDWD sums neighbouring products, so a factor beside a zero picks every other column.
	MOVWQZX      (BX), AX
	IMULQ        R8, AX
	VPBROADCASTD (BX), Y4
	VPSRLD       $16, Y4, Y4
	VPSLLD       $16, Y4, Y5
	VMOVDQU      (SI)(AX*1), Y6
	VMOVDQU      32(SI)(AX*1), Y7
	VPMADDWD     Y6, Y4, Y8
	VPMADDWD     Y6, Y5, Y9
	VPMADDWD     Y7, Y4, Y10
	VPMADDWD     Y7, Y5, Y11
	VPADDD       Y8, Y0, Y0
	VPADDD       Y9, Y1, Y1
	VPADDD       Y10, Y2, Y2
	VPADDD       Y11, Y3, Y3
	ADDQ         $4, BX
	CMPQ         BX, R10
	JNE          term

	MERGE(Y0, Y1, 0)
	MERGE(Y2, Y3, 64)
	ADDQ $128, DI
	ADDQ $64, SI
	SUBQ $32, CX
	JGT  tile
	VZEROUPPER

done:
	RET

#define EACH(op) op(0, Y0); op(32, Y1); op(64, Y2); op(96, Y3); op(128, Y4); op(160, Y5); op(192, Y6); op(224, Y7)
#define LOAD(offset, sum) VMOVUPS offset(DI), sum
#define STORE(offset, sum) VMOVUPS sum, offset(DI)
#define WEIGH(offset, sum) VMULPS offset(AX), Y8, Y9; VADDPS Y9, sum, sum

// func addFloatsAVX2(sum, matrix []float32, terms []FloatTerm)
TEXT ·addFloatsAVX2(SB), NOSPLIT, $0-72
	MOVQ sum_base+0(FP), DI
	MOVQ sum_len+8(FP), CX
	MOVQ matrix_base+24(FP), SI
	MOVQ terms_base+48(FP), R9
	MOVQ terms_len+56(FP), R10
	LEAQ (R9)(R10*8), R10
	LEAQ (CX*4), R8
	CMPQ R9, R10
	JEQ  done

tile:
	EACH(LOAD)
	MOVQ R9, BX

term:
	MOVL         (BX), AX
	IMULQ        R8, AX
	ADDQ         SI, AX
	VBROADCASTSS 4(BX), Y8
	EACH(WEIGH)
	ADDQ         $8, BX
	CMPQ         BX, R10
	JNE          term

	EACH(STORE)
	ADDQ $256, DI
	ADDQ $256, SI
	SUBQ $64, CX
	JGT  tile
	VZEROUPPER

done:
	RET
