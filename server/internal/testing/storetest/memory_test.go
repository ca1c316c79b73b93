package storetest_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func TestMemoryMeetsTheContract(t *testing.T) {
	storetest.Contract(t, func(t *testing.T, check storetest.Check) {
		synctest.Test(t, func(t *testing.T) {
			check(t, storetest.Subject{Store: &storetest.Memory{}, Age: time.Sleep})
		})
	})
}
