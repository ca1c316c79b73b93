package download

import (
	"strings"
	"testing"
)

func TestNamesInAPreviewStayText(t *testing.T) {
	tags := string(preview(summary{White: `"><b>`, Black: "Zoë"}, "http://example.com/games/g"))
	if !strings.Contains(tags, `content="&#34;&gt;&lt;b&gt; v Zoë"`) {
		t.Error(tags)
	}
}
