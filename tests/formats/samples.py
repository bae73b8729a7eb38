"""Short score sheets, written for these tests."""

PLAIN = """\
; [Site "Café Léa"]
; [EventDate "2025.03.09"]

 3 point match

 Game 1
 Léa Núñez : 0                   7point : 0
  1)                             31: 8/5 6/5
  2) 62: 24/18 13/11             64: 13/7* 13/9
  3) 66:                          Doubles => 2
  4)  Takes                      55: 13/3(2)
  5) 21: 25/23 24/23             44: 24/20 24/20 20/16 20/16
                                  Wins 2 points

 Game 2
 Léa Núñez : 0                   7point : 2
  1) 65: 24/13                   42: 8/4 6/4
      Wins 1 point

 Game 3
 Léa Núñez : 1                   7point : 2
  1) 61: 13/7 8/7                53: 8/3 6/3
  2)  Doubles => 2                Takes
  3) 43: 24/20 13/10             21:
      Wins 4 points and the match
"""

ILLEGAL = """\
 1 point match

 Game 1
 Left : 0                        Right : 0
  1) 31: 8/5 6/5                 42: 8/4 6/4
  2) 31: 13/9 24/23              61: 13/7 8/7
  3) 21: 9/7 8/7                 21: 6/4 24/23
                                  Wins 1 point
"""


def sheet(*rows, length=0, tags="", score=(0, 0)):
    """One game. A row is its left and right cells; a row of text stands as it is."""
    lines = [
        row if isinstance(row, str) else f"{number:3}) {row[0]:<28} {row[1]}"
        for number, row in enumerate(rows, 1)
    ]
    head = f"{tags}\n {length} point match\n\n Game 1\n Left : {score[0]}           Right : {score[1]}\n"
    return (head + "\n".join(lines) + "\n").encode()
