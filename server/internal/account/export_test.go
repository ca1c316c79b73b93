package account

import (
	"regexp"
	"testing"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/rollroom/rollroom/server/internal/stored"
)

func TestNoFieldThatIsNamedLikeASecretIsExported(t *testing.T) {
	suspect := regexp.MustCompile(`hash|secret|token|offer|phone`)
	var check func(protoreflect.MessageDescriptor)
	check = func(message protoreflect.MessageDescriptor) {
		for i := range message.Fields().Len() {
			field := message.Fields().Get(i)
			switch options, _ := field.Options().(*descriptorpb.FieldOptions); {
			case options.GetDebugRedact():
			case suspect.MatchString(string(field.Name())):
				t.Errorf("%s is not marked debug_redact", field.FullName())
			case field.Message() != nil:
				check(field.Message())
			}
		}
	}
	check((&stored.Profile{}).ProtoReflect().Descriptor())
}

func TestMarkedFieldsAreLeftOut(t *testing.T) {
	got, err := withoutSecrets(&stored.Profile{Name: "Ann", RecoveryHash: "x", Phones: []*stored.Phone{{Id: "x"}}})
	if err != nil || !regexp.MustCompile(`^{"name": ?"Ann"}$`).Match(got) {
		t.Errorf("got %s, %v", got, err)
	}
}
