package names

import (
	"errors"
	"strings"
	"testing"
)

func TestCheckRefusesEachKindWithItsReason(t *testing.T) {
	policy, err := NewPolicy([]string{"Zorblat", "grue", "bad apple", "Дурак", "笨蛋", "1488", "Straße", "password"})
	if err != nil {
		t.Fatal(err)
	}
	for want, names := range map[error]string{
		errOffensive: "fuck,FUCK you,motherfucker,f u c k,f.u.c.k,fu ck,fuuuuck,fück,ｆｕｃｋ,𝐟𝐮𝐜𝐤,ꜰᴜᴄᴋ,fu\u200dck,fuсk,sh1t,$hit,5h1t99,SHІT,shlt," +
			"sIut,Big Ass,BigAss,a s s,a55,ass69,asssss,dumbass,dickhead,xxdickxx,bullshit,n1gger,Hitler,Nazis,Scunthorpe cunt",
		errStaff:     "Admin,admin1,4dm1n,Аdmin,ΑDΜΙΝ,Adrnin,ADMlN,A d m i n,theadmin,[MOD] Ann,Moderator,xmoderatorx,Rollroom Staff,Roll Room,Support,System",
		errBot:       "Hard bot,HARD BOT,hardbot,Expert_Bot 2,Еasy b0t",
		errBlocked:   "zorblat,Z0RBLAT,myzorblatname,Grue,a grue 2,g r u e,Bad Apple,badapple,ДУРАК,дypaк,大笨蛋,Bob1488,STRASSE,mypassword1",
		errInvisible: "\u3164,\u2800,\u200b,a\u3164,a\u200bb,a\u202eb,a\u00adb",
		errBadName:   ",!?,\u200d,a\x1b[2J,a\xff",
	} {
		for name := range strings.SplitSeq(names, ",") {
			if got, err := policy.Check(name); !errors.Is(err, want) {
				t.Errorf("%q gives %q, %v; want %v", name, got, err, want)
			}
		}
	}
}

func TestOrdinaryNamesPass(t *testing.T) {
	policy, _ := NewPolicy([]string{"grue", "Beaver"})
	names := strings.Split("Scunthorpe,Cassandra,Dickens,Abbott,Modesty,Hancock,Hitchcock,Cummings,Essex,Penistone,Yamashita,Kshitij,Nazir,Nazlı,"+
		"Siriporn,Slutsky,Atwater,Draper,Titus,Assaf,Anaïs,ANAIS,Ana L,Ana1,Analía,Janus,Arsène,Phoebe,Niger,Nigel,Bob,Dick Van Dyke,PrinceStorm,"+
		"Badminton,Stafford,Good Mood,Supporter,Cooperator,Botham,Robot,My bot,Hard Botanist,Player 455,Gruesome,Therapist,Wistful,Sam Hit,"+
		"Ёж,Наталья,Сергей,Νίκος,棋士,さくら,김민준,محمد,علی\u200cرضا,שרה,प्रिया,สมชาย,Nguyễn Phúc,Ann ❤️,Ann 👩‍👩‍👧", ",")
	for n := range uint32(len(adjectives) * len(animals)) {
		names = append(names, Generate(n))
	}
	for _, name := range names {
		if got, err := policy.Check(name); got != name || err != nil {
			t.Errorf("%q gives %q, %v", name, got, err)
		}
	}
}

func TestAProgramMayBeNamedLikeABotButNotLikeStaff(t *testing.T) {
	for _, name := range append(botNames(), "Guest bot") {
		if _, err := (Policy{}).CheckProgram(name); err != nil {
			t.Errorf("%q: %v", name, err)
		}
	}
	if _, err := (Policy{}).CheckProgram("Admin bot"); !errors.Is(err, errStaff) {
		t.Error(err)
	}
}

func TestABlockedWordNeedsALetterOrDigit(t *testing.T) {
	if _, err := NewPolicy([]string{"grue", "***"}); err == nil || !strings.Contains(err.Error(), `"***"`) {
		t.Error(err)
	}
}
