openapi: 3.1.0
info:
  description: |
    Four-player partnership Spades: rules, bot moves, hosted games, replays and simulations.

    Answers use one spelling of each card, seat and level, and requests take any letter case and the other common
    spellings. Unknown request fields are refused by name. Answers may gain fields in later releases. Every error is an
    RFC 9457 problem document with a stable `code`.

    At `/docs`, the examples work from top to bottom: in place of an example's id, token or invite, the page sends the
    latest one that it was given. If a section needs a new game, the page creates it.
  title: Spades API
  version: 1.0.0
servers:
- url: /
tags:
- name: stateless
  description: Rules, bots and scores for a game that the caller keeps.
- name: evaluation
  description: What each move is worth, in points and in the chance of winning.
- name: games
  description: Games that the service stores, deals and plays the CPU seats of.
- name: deleting
  description: Removing a hosted game for good.
- name: seats
  description: 'Who sits where in a hosted game. To try these, first create a table of people with `{"seats": {"N": "open",
    "E": "open"}, "host": "S", "dealer": "W", "patience_seconds": 1}`.'
- name: replays
  description: The finished hands of stored games, with every card shown.
- name: events
  description: What has happened in a hosted game, and what happens next.
- name: analysis
  description: Simulations and game reviews, which workers compute while the caller polls.
- name: tickets
  description: 'Quick play: ask for a table, and be seated with strangers or CPUs.'
- name: apps
  description: 'For a backend that has accounts of its own. Each route needs the key of an app. To try them, authorize with
    one, and create a game with `{"seats": {"N": "human"}, "players": {"N": "user-17"}}`.'
- name: pools
  description: An app's ratings. A ticket or a game with `pool` is rated there.
- name: contests
  description: Everyone plays the same deals. Each route needs the key of an app. Enter a contest by creating a game with
    `contest` and `players`.
- name: operations
  description: Health and monitoring. No rate limit applies.
paths:
  /v1/deal:
    post:
      tags: [stateless]
      operationId: deal
      summary: Deal a hand
      description: The state holds all four hands. A finished hand's `next_deal` is a body for this route.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DealRequest'
            example:
              seed: 7
              dealer: E
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/State'
              example:
                position:
                  dealer: E
                  hands:
                    'N': [KS, 6S, JH, 9H, 6H, 5H, QD, JD, AC, KC, QC, TC, 3C]
                    E: [JS, 8S, 7S, KH, 7H, 4H, 2H, TD, 8D, 5D, 3D, JC, 6C]
                    S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 9C, 7C, 4C]
                    W: [TS, 9S, 5S, 3S, AH, QH, TH, KD, 9D, 2D, 8C, 5C, 2C]
                  bids: {}
                  plays: []
                  scores:
                    NS: 0
                    EW: 0
                  bags:
                    NS: 0
                    EW: 0
                  hand_number: 1
                  rules:
                    target_score: 500
                    losing_score: null
                    max_hands: 100
                    nil_allowed: true
                    nil_value: 100
                    failed_nil_tricks: bags
                    bag_limit: 10
                    bag_penalty: 100
                    bag_overflow: carry
                    spade_lead: after_trump
                    min_team_bid: 0
                    max_team_bid: null
                    deck: standard
                    bidding: standard
                    blind_nil: false
                    blind_nil_value: 200
                    blind_nil_behind: 100
                    blind_nil_pass: 2
                    nil_pass: 0
                    set_score: minus_bid
                    ten_for_200: false
                    bag_value: 1
                    first_hand_bids_itself: false
                    boston_wins: false
                    partners: true
                phase: bidding
                turn: S
                legal_actions:
                - type: bid
                  bid: 0
                - type: bid
                  bid: 1
                - type: bid
                  bid: 2
                - type: bid
                  bid: 3
                - type: bid
                  bid: 4
                - type: bid
                  bid: 5
                - type: bid
                  bid: 6
                - type: bid
                  bid: 7
                - type: bid
                  bid: 8
                - type: bid
                  bid: 9
                - type: bid
                  bid: 10
                - type: bid
                  bid: 11
                - type: bid
                  bid: 12
                - type: bid
                  bid: 13
                trick: null
                last_trick: null
                tricks_won:
                  'N': 0
                  E: 0
                  S: 0
                  W: 0
                spades_broken: false
                winner: null
                end_reason: null
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
  /v1/legal-moves:
    post:
      tags: [stateless]
      operationId: legalMoves
      summary: Check a position, and list its legal moves
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LegalMovesRequest'
            example:
              position:
                dealer: E
                hands:
                  S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 9C, 7C]
                bids:
                  'N': 3
                  E: 3
                  S: 3
                  W: 3
                plays: [4C, 2C, 3C, 6C, JC]
                scores:
                  NS: 0
                  EW: 0
                bags:
                  NS: 0
                  EW: 0
                hand_number: 1
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/State'
              example:
                position:
                  dealer: E
                  hands:
                    S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 9C, 7C]
                  bids:
                    'N': 3
                    E: 3
                    S: 3
                    W: 3
                  plays: [4C, 2C, 3C, 6C, JC]
                  scores:
                    NS: 0
                    EW: 0
                  bags:
                    NS: 0
                    EW: 0
                  hand_number: 1
                  rules:
                    target_score: 500
                    losing_score: null
                    max_hands: 100
                    nil_allowed: true
                    nil_value: 100
                    failed_nil_tricks: bags
                    bag_limit: 10
                    bag_penalty: 100
                    bag_overflow: carry
                    spade_lead: after_trump
                    min_team_bid: 0
                    max_team_bid: null
                    deck: standard
                    bidding: standard
                    blind_nil: false
                    blind_nil_value: 200
                    blind_nil_behind: 100
                    blind_nil_pass: 2
                    nil_pass: 0
                    set_score: minus_bid
                    ten_for_200: false
                    bag_value: 1
                    first_hand_bids_itself: false
                    boston_wins: false
                    partners: true
                phase: playing
                turn: S
                legal_actions:
                - type: play
                  card: 9C
                - type: play
                  card: 7C
                trick:
                  leader: E
                  cards:
                    E: JC
                  winner: E
                last_trick:
                  leader: S
                  cards:
                    S: 4C
                    W: 2C
                    'N': 3C
                    E: 6C
                  winner: E
                tricks_won:
                  'N': 0
                  E: 1
                  S: 0
                  W: 0
                spades_broken: false
                winner: null
                end_reason: null
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Problem422'
          description: |-
            - `invalid_request`: A field is missing, unknown or wrong, or the action does not fit the phase.
            - `invalid_position`: No legal game could reach the position.
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
  /v1/apply:
    post:
      tags: [stateless]
      operationId: apply
      summary: Make one move or several, and let bots answer
      description: |-
        A card from a hand that the position does not hold is taken if some deal of the unseen cards would allow it.
        With `bots`, the position must hold those seats' hands, and the request has the key and rates of `/v1/bot-move`:
        each of Sharp's moves counts as searches by its `effort`, and every fourth move of any bot as one more request.
      security:
      - {}
      - serviceKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ApplyRequest'
            example:
              position:
                dealer: E
                hands:
                  S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 9C, 7C]
                bids:
                  'N': 3
                  E: 3
                  S: 3
                  W: 3
                plays: [4C, 2C, 3C, 6C, JC]
                scores:
                  NS: 0
                  EW: 0
                bags:
                  NS: 0
                  EW: 0
                hand_number: 1
              action:
                type: play
                card: 9C
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Applied'
              example:
                position:
                  dealer: E
                  hands:
                    S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 7C]
                  bids:
                    'N': 3
                    E: 3
                    S: 3
                    W: 3
                  plays: [4C, 2C, 3C, 6C, JC, 9C]
                  scores:
                    NS: 0
                    EW: 0
                  bags:
                    NS: 0
                    EW: 0
                  hand_number: 1
                  rules:
                    target_score: 500
                    losing_score: null
                    max_hands: 100
                    nil_allowed: true
                    nil_value: 100
                    failed_nil_tricks: bags
                    bag_limit: 10
                    bag_penalty: 100
                    bag_overflow: carry
                    spade_lead: after_trump
                    min_team_bid: 0
                    max_team_bid: null
                    deck: standard
                    bidding: standard
                    blind_nil: false
                    blind_nil_value: 200
                    blind_nil_behind: 100
                    blind_nil_pass: 2
                    nil_pass: 0
                    set_score: minus_bid
                    ten_for_200: false
                    bag_value: 1
                    first_hand_bids_itself: false
                    boston_wins: false
                    partners: true
                phase: playing
                turn: W
                legal_actions: null
                trick:
                  leader: E
                  cards:
                    E: JC
                    S: 9C
                  winner: E
                last_trick:
                  leader: S
                  cards:
                    S: 4C
                    W: 2C
                    'N': 3C
                    E: 6C
                  winner: E
                tricks_won:
                  'N': 0
                  E: 1
                  S: 0
                  W: 0
                spades_broken: false
                winner: null
                end_reason: null
                events:
                - type: played
                  seat: S
                  card: 9C
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '409':
          $ref: '#/components/responses/GameOver'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Problem422'
          description: |-
            - `invalid_request`: A field is missing, unknown or wrong, or the action does not fit the phase.
            - `invalid_position`: No legal game could reach the position.
            - `illegal_bid`: The rules do not allow this bid here.
            - `card_not_held`: The seat does not hold the card.
            - `must_follow_suit`: The seat holds a card of the suit led.
            - `spades_not_broken`: A spade may not be led yet.
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Overloaded'
  /v1/bot-move:
    post:
      tags: [stateless]
      operationId: botMove
      summary: Ask a bot for the move of the seat on turn
      description: The position must hold that seat's hand, and the bot reads no other.
      security:
      - {}
      - serviceKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BotMoveRequest'
            example:
              position:
                dealer: E
                hands:
                  S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 9C, 7C]
                bids:
                  'N': 3
                  E: 3
                  S: 3
                  W: 3
                plays: [4C, 2C, 3C, 6C, JC]
                scores:
                  NS: 0
                  EW: 0
                bags:
                  NS: 0
                  EW: 0
                hand_number: 1
              level: regular
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BotMove'
              example:
                seat: S
                action:
                  type: play
                  card: 9H
                reason:
                  code: cover_nil
                  text: Protect your partner's Nil. They play after you, and 9H gives them room to play a lower heart.
                alternatives:
                - action:
                    type: play
                    card: QH
                  value: -1.25
                bot:
                  level: sharp
                  version: 3f9a1c0b7d2e
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Problem422'
          description: |-
            - `invalid_request`: A field is missing, unknown or wrong, or the action does not fit the phase.
            - `invalid_position`: No legal game could reach the position.
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Overloaded'
  /v1/score:
    post:
      tags: [stateless]
      operationId: score
      summary: Score hands from their bids and tricks, as a score keeper at a real table would
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ScoreRequest'
            example:
              hands:
              - bids:
                  'N': 4
                  E: 3
                  S: 0
                  W: 4
                tricks:
                  'N': 5
                  E: 3
                  S: 0
                  W: 5
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScoreSheet'
              example:
                hands:
                - NS:
                    contract: 40
                    nil: 100
                    overtricks: 1
                    bag_penalty: 0
                    total: 141
                    score: 141
                    bags: 1
                  EW:
                    contract: 70
                    nil: 0
                    overtricks: 1
                    bag_penalty: 0
                    total: 71
                    score: 71
                    bags: 1
                scores:
                  NS: 141
                  EW: 71
                bags:
                  NS: 1
                  EW: 1
                game_over: false
                winner: null
                end_reason: null
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '409':
          $ref: '#/components/responses/GameOver'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Problem422'
          description: |-
            - `invalid_request`: A field is missing, unknown or wrong, or the action does not fit the phase.
            - `illegal_bid`: The rules do not allow this bid here.
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
  /v1/rules:
    get:
      tags: [stateless]
      operationId: listRules
      summary: List the house rules and the presets
      description: A frontend can build its rules form from this alone.
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RulesCatalog'
              example:
                options:
                  target_score:
                    type: integer
                    minimum: 50
                    maximum: 5000
                    nullable: false
                    default: 500
                    label: Play to
                    help: The game ends once a side has this score.
                  losing_score:
                    type: integer
                    minimum: -5000
                    maximum: -1
                    nullable: true
                    null_label: No losing score
                    default: null
                    label: Losing score
                    help: The game ends once a side has fallen to this score.
                  max_hands:
                    type: integer
                    minimum: 1
                    maximum: 200
                    nullable: false
                    default: 100
                    label: Most hands
                    help: The game ends after this many hands.
                  nil_allowed:
                    type: boolean
                    nullable: false
                    default: true
                    label: Nil
                    help: Without Nil, the lowest bid is 1.
                  nil_value:
                    type: integer
                    minimum: 1
                    maximum: 500
                    nullable: false
                    default: 100
                    label: Nil is worth
                    help: The points won or lost by a Nil.
                  failed_nil_tricks:
                    type: string
                    enum: [bags, contract, ignored]
                    value_labels:
                      bags: Are bags
                      contract: Help the partner's bid
                      ignored: Count for nothing
                    nullable: false
                    default: bags
                    label: A failed Nil's tricks
                    help: What the tricks of a Nil bidder count toward.
                  bag_limit:
                    type: integer
                    minimum: 2
                    maximum: 20
                    nullable: true
                    null_label: No penalty
                    default: 10
                    label: Bag limit
                    help: How many bags bring the penalty.
                  bag_penalty:
                    type: integer
                    minimum: 1
                    maximum: 500
                    nullable: false
                    default: 100
                    label: Bag penalty
                    help: The points lost on reaching the bag limit.
                  bag_overflow:
                    type: string
                    enum: [carry, reset]
                    value_labels:
                      carry: Carry over
                      reset: Start again from 0
                    nullable: false
                    default: carry
                    label: Bags past the limit
                    help: Whether bags past the limit start the next count.
                  spade_lead:
                    type: string
                    enum: [after_trump, after_any_spade, any_time]
                    value_labels:
                      after_trump: Once someone has trumped
                      after_any_spade: Once any spade is played
                      any_time: At any time
                    nullable: false
                    default: after_trump
                    label: Leading spades
                    help: When a spade may be led from a hand with other suits.
                  min_team_bid:
                    type: integer
                    minimum: 0
                    maximum: 7
                    nullable: false
                    default: 0
                    label: Lowest team bid
                    help: The least that two partners may bid together.
                  max_team_bid:
                    type: integer
                    minimum: 7
                    maximum: 13
                    nullable: true
                    null_label: No limit
                    default: null
                    label: Highest team bid
                    help: The most that two partners may bid together.
                  deck:
                    type: string
                    enum: [standard, jokers, jokers_deuce, jokers_deuces, jokers_deuces_diamond, jokers_ace]
                    value_labels:
                      standard: No jokers
                      jokers: Two jokers
                      jokers_deuce: Jokers, then 2♠
                      jokers_deuces: Jokers, then 2♠ and 2♦
                      jokers_deuces_diamond: Jokers, then 2♦ and 2♠
                      jokers_ace: Two jokers, keeping 2♦
                    nullable: false
                    default: standard
                    label: Deck
                    help: Jokers, and any promoted deuces, are spades that beat the ace.
                  bidding:
                    type: string
                    enum: [standard, whiz, mirror, suicide]
                    value_labels:
                      standard: Any bid
                      whiz: 'Whiz: your spades, or Nil'
                      mirror: 'Mirror: your spades'
                      suicide: 'Suicide: one partner bids Nil'
                    nullable: false
                    default: standard
                    label: Bidding
                    help: Which bids a player may choose from.
                  blind_nil:
                    type: boolean
                    nullable: false
                    default: false
                    label: Blind Nil
                    help: A side that is behind may bid Nil before looking at its cards.
                  blind_nil_value:
                    type: integer
                    minimum: 1
                    maximum: 1000
                    nullable: false
                    default: 200
                    label: Blind Nil is worth
                    help: The points won or lost by a Blind Nil.
                  blind_nil_behind:
                    type: integer
                    minimum: 1
                    maximum: 1000
                    nullable: true
                    null_label: At any score
                    default: 100
                    label: Behind for Blind Nil
                    help: How many points a side must be behind to bid Blind Nil.
                  blind_nil_pass:
                    type: integer
                    minimum: 0
                    maximum: 4
                    nullable: false
                    default: 2
                    label: Cards passed for Blind Nil
                    help: How many cards a Blind Nil swaps with its partner.
                  nil_pass:
                    type: integer
                    minimum: 0
                    maximum: 4
                    nullable: false
                    default: 0
                    label: Cards passed for Nil
                    help: How many cards a Nil swaps with its partner.
                  set_score:
                    type: string
                    enum: [minus_bid, zero]
                    value_labels:
                      minus_bid: Loses 10 a trick bid
                      zero: Scores nothing
                    nullable: false
                    default: minus_bid
                    label: A failed bid
                    help: What a side scores when it takes fewer tricks than it bid.
                  ten_for_200:
                    type: boolean
                    nullable: false
                    default: false
                    label: 10 for 200
                    help: A side's bid of 10 or more scores 200 if it is made.
                  bag_value:
                    type: integer
                    minimum: -1
                    maximum: 1
                    nullable: false
                    default: 1
                    label: Each bag scores
                    help: The points for each new bag. Bags count toward the limit regardless.
                  first_hand_bids_itself:
                    type: boolean
                    nullable: false
                    default: false
                    label: First hand bids itself
                    help: Hand 1 has no bids, and scores 10 a trick.
                  boston_wins:
                    type: boolean
                    nullable: false
                    default: false
                    label: Boston wins
                    help: A side that takes all 13 tricks wins the game at once.
                  partners:
                    type: boolean
                    nullable: false
                    default: true
                    label: Partners
                    help: Without partners, each of the four plays alone for their own score.
                presets:
                  classic: {}
                  blind_nil:
                    blind_nil: true
                  jokers:
                    deck: jokers_deuces
                    nil_allowed: false
                    min_team_bid: 4
                    ten_for_200: true
                    first_hand_bids_itself: true
                  whiz:
                    bidding: whiz
                  mirror:
                    bidding: mirror
                  suicide:
                    bidding: suicide
                  cutthroat:
                    partners: false
                    target_score: 300
                    nil_value: 50
                    bag_limit: 5
                    bag_penalty: 50
                preset_labels:
                  classic:
                    label: Classic
                    help: Partnership Spades to 500, with Nil and bags.
                  blind_nil:
                    label: Blind Nil
                    help: A team that is 100 behind may bid Nil unseen for 200, and swap two cards.
                  jokers:
                    label: Jokers
                    help: Jokers and two deuces are top trumps. No Nil, a team bids 4 or more, and 10 is 200.
                  whiz:
                    label: Whiz
                    help: Bid the number of spades that you hold, or Nil.
                  mirror:
                    label: Mirror
                    help: Bid exactly the number of spades that you hold.
                  suicide:
                    label: Suicide
                    help: One partner must bid Nil, and the other 4 or more.
                  cutthroat:
                    label: Cutthroat (Solo)
                    help: 'No partners: everyone plays alone, to 300. Nil is 50, and 5 bags cost 50.'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
  /v1/evaluate:
    post:
      tags: [evaluation]
      operationId: evaluatePosition
      summary: Value every legal move of the seat on turn
      description: Sharp plays each one to the end of the hand, in deals that fit what that seat can see. No other hand is
        read.
      security:
      - {}
      - serviceKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EvaluateRequest'
            example:
              position:
                dealer: E
                hands:
                  S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 9C, 7C]
                bids:
                  'N': 3
                  E: 3
                  S: 3
                  W: 3
                plays: [4C, 2C, 3C, 6C, JC]
                scores:
                  NS: 0
                  EW: 0
                bags:
                  NS: 0
                  EW: 0
                hand_number: 1
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Evaluation'
              example:
                seat: S
                bot:
                  level: sharp
                  version: 3f9a1c0b7d2e
                win_probability: 0.54
                actions:
                - action:
                    type: play
                    card: 9C
                  win_probability: 0.54
                  points: 12.5
                  points_error: 5.2
                  contract_probability:
                    NS: 0.9
                    EW: 0.86
                  nil_probability: {}
                - action:
                    type: play
                    card: 7C
                  win_probability: 0.53
                  points: 8.5
                  points_error: 5.2
                  contract_probability:
                    NS: 0.87
                    EW: 0.86
                  nil_probability: {}
                holders:
                  KS:
                    'N': 0.41
                    E: 0.27
                    W: 0.32
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Problem422'
          description: |-
            - `invalid_request`: A field is missing, unknown or wrong, or the action does not fit the phase.
            - `invalid_position`: No legal game could reach the position.
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Overloaded'
  /v1/games:
    post:
      tags: [games]
      operationId: createGame
      summary: Create a game
      description: |-
        It starts at once unless a seat is `open`. The view is that of the one `human` seat. With several, or with
        none, it is a spectator's, so that whoever hands out the tokens is shown nobody's cards.
      security:
      - {}
      - serviceKey: []
      parameters:
      - name: Idempotency-Key
        in: header
        description: A random value, such as a UUID. For a day, repeating the request gives the same game.
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGameRequest'
            example:
              names:
                S: Ada
      responses:
        '201':
          description: Success.
          headers:
            Location:
              description: The path of the new game.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewGame'
              example:
                id: m4qz7xw2c6hkr5tnb3vje2ya
                tokens:
                  S: d7fk2sp5wq3zxa6mhu4c7rbe
                invites: {}
                view:
                  id: m4qz7xw2c6hkr5tnb3vje2ya
                  status: active
                  seats:
                    'N':
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    E:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    S:
                      kind: human
                      name: Ada
                      level: null
                      away: false
                    W:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                  scores:
                    NS: 0
                    EW: 0
                  level: regular
                  turn_seconds: null
                  patience_seconds: null
                  animation_seconds: 0.0
                  hints: true
                  undo: true
                  rematch: true
                  host: null
                  reserved: []
                  public: false
                  seeded: false
                  deal_commitment: null
                  created_at: '2026-01-01T12:00:00.000Z'
                  version: 1
                  seat: S
                  position:
                    dealer: E
                    hands:
                      S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 9C, 7C, 4C]
                    bids: {}
                    plays: []
                    scores:
                      NS: 0
                      EW: 0
                    bags:
                      NS: 0
                      EW: 0
                    hand_number: 1
                    rules:
                      target_score: 500
                      losing_score: null
                      max_hands: 100
                      nil_allowed: true
                      nil_value: 100
                      failed_nil_tricks: bags
                      bag_limit: 10
                      bag_penalty: 100
                      bag_overflow: carry
                      spade_lead: after_trump
                      min_team_bid: 0
                      max_team_bid: null
                      deck: standard
                      bidding: standard
                      blind_nil: false
                      blind_nil_value: 200
                      blind_nil_behind: 100
                      blind_nil_pass: 2
                      nil_pass: 0
                      set_score: minus_bid
                      ten_for_200: false
                      bag_value: 1
                      first_hand_bids_itself: false
                      boston_wins: false
                      partners: true
                  phase: bidding
                  turn: S
                  legal_actions:
                  - type: bid
                    bid: 0
                  - type: bid
                    bid: 1
                  - type: bid
                    bid: 2
                  - type: bid
                    bid: 3
                  - type: bid
                    bid: 4
                  - type: bid
                    bid: 5
                  - type: bid
                    bid: 6
                  - type: bid
                    bid: 7
                  - type: bid
                    bid: 8
                  - type: bid
                    bid: 9
                  - type: bid
                    bid: 10
                  - type: bid
                    bid: 11
                  - type: bid
                    bid: 12
                  - type: bid
                    bid: 13
                  trick: null
                  last_trick: null
                  tricks_won:
                    'N': 0
                    E: 0
                    S: 0
                    W: 0
                  spades_broken: false
                  winner: null
                  end_reason: null
                  bags:
                    NS: 0
                    EW: 0
                  history: []
                  deadline: null
                  server_time: '2026-01-01T12:00:00.000Z'
                  rematch_id: null
                  previous_id: null
                  can_undo: false
                  awaited: []
                  resigning: []
                  waiting_for: [S]
                  waiting_since: '2026-01-01T12:00:00.000Z'
                  overdue_at: null
                  abandons_at: null
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Problem409'
          description: |-
            - `game_over`: The game has ended.
            - `already_entered`: The player has an entry in this contest; `game_id` names it.
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Problem422'
          description: |-
            - `invalid_request`: A field is missing, unknown or wrong, or the action does not fit the phase.
            - `idempotency_key_reused`: The Idempotency-Key came earlier with another body.
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
    get:
      tags: [games]
      operationId: listGames
      summary: List the public games, newest first
      parameters:
      - name: status
        in: query
        required: false
        description: Every status if left out.
        schema:
          $ref: '#/components/schemas/GameStatus'
      - name: limit
        in: query
        required: false
        description: 'Default: `20`.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 100
      - name: variants
        in: query
        required: false
        description: 'False leaves out games with variant rules, for a client that cannot play them. Default: `true`.'
        schema:
          type: boolean
      - name: joinable
        in: query
        required: false
        description: 'Only tables where somebody is waiting and a stranger can take a seat. Default: `false`.'
        schema:
          type: boolean
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameList'
              example:
                games:
                - id: m4qz7xw2c6hkr5tnb3vje2ya
                  status: active
                  seats:
                    'N':
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    E:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    S:
                      kind: human
                      name: Ada
                      level: null
                      away: false
                    W:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                  scores:
                    NS: 0
                    EW: 0
                  level: regular
                  turn_seconds: null
                  patience_seconds: null
                  animation_seconds: 0.0
                  hints: true
                  undo: true
                  rematch: true
                  host: null
                  reserved: []
                  public: true
                  seeded: false
                  deal_commitment: null
                  created_at: '2026-01-01T12:00:00.000Z'
                  rules:
                    target_score: 500
                    losing_score: null
                    max_hands: 100
                    nil_allowed: true
                    nil_value: 100
                    failed_nil_tricks: bags
                    bag_limit: 10
                    bag_penalty: 100
                    bag_overflow: carry
                    spade_lead: after_trump
                    min_team_bid: 0
                    max_team_bid: null
                    deck: standard
                    bidding: standard
                    blind_nil: false
                    blind_nil_value: 200
                    blind_nil_behind: 100
                    blind_nil_pass: 2
                    nil_pass: 0
                    set_score: minus_bid
                    ten_for_200: false
                    bag_value: 1
                    first_hand_bids_itself: false
                    boston_wins: false
                    partners: true
                  hand_number: 1
                next_cursor: null
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/StorageUnavailable'
  /v1/games/{game_id}:
    get:
      tags: [games]
      operationId: getGame
      summary: View a game
      description: With a token, the view holds that seat's cards. Without one it is a spectator's, and holds none.
      security:
      - seatToken: []
      - {}
      - seatToken: []
        serviceKey: []
      - serviceKey: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
              example:
                id: m4qz7xw2c6hkr5tnb3vje2ya
                status: active
                seats:
                  'N':
                    kind: cpu
                    name: null
                    level: regular
                    away: false
                  E:
                    kind: cpu
                    name: null
                    level: regular
                    away: false
                  S:
                    kind: human
                    name: Ada
                    level: null
                    away: false
                  W:
                    kind: cpu
                    name: null
                    level: regular
                    away: false
                scores:
                  NS: 0
                  EW: 0
                level: regular
                turn_seconds: null
                patience_seconds: null
                animation_seconds: 0.0
                hints: true
                undo: true
                rematch: true
                host: null
                reserved: []
                public: false
                seeded: false
                deal_commitment: null
                created_at: '2026-01-01T12:00:00.000Z'
                version: 11
                seat: S
                position:
                  dealer: E
                  hands:
                    S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 9C, 7C]
                  bids:
                    'N': 3
                    E: 3
                    S: 3
                    W: 3
                  plays: [4C, 2C, 3C, 6C, JC]
                  scores:
                    NS: 0
                    EW: 0
                  bags:
                    NS: 0
                    EW: 0
                  hand_number: 1
                  rules:
                    target_score: 500
                    losing_score: null
                    max_hands: 100
                    nil_allowed: true
                    nil_value: 100
                    failed_nil_tricks: bags
                    bag_limit: 10
                    bag_penalty: 100
                    bag_overflow: carry
                    spade_lead: after_trump
                    min_team_bid: 0
                    max_team_bid: null
                    deck: standard
                    bidding: standard
                    blind_nil: false
                    blind_nil_value: 200
                    blind_nil_behind: 100
                    blind_nil_pass: 2
                    nil_pass: 0
                    set_score: minus_bid
                    ten_for_200: false
                    bag_value: 1
                    first_hand_bids_itself: false
                    boston_wins: false
                    partners: true
                phase: playing
                turn: S
                legal_actions:
                - type: play
                  card: 9C
                - type: play
                  card: 7C
                trick:
                  leader: E
                  cards:
                    E: JC
                  winner: E
                last_trick:
                  leader: S
                  cards:
                    S: 4C
                    W: 2C
                    'N': 3C
                    E: 6C
                  winner: E
                tricks_won:
                  'N': 0
                  E: 1
                  S: 0
                  W: 0
                spades_broken: false
                winner: null
                end_reason: null
                bags:
                  NS: 0
                  EW: 0
                history: []
                deadline: null
                server_time: '2026-01-01T12:00:00.000Z'
                rematch_id: null
                previous_id: null
                can_undo: true
                awaited: []
                resigning: []
                waiting_for: [S]
                waiting_since: '2026-01-01T12:00:00.000Z'
                overdue_at: null
                abandons_at: null
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Sealed'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/StorageUnavailable'
    delete:
      tags: [deleting]
      operationId: deleteGame
      summary: Delete a game, with its replay and its review
      description: |-
        An app's game is deleted only by that app, and any other by the only person seated in it.
        Its streams end. Its rematch is another game, and stays. Deleting a rematch lets the game before have another.
      security:
      - seatToken: []
      - {}
      - seatToken: []
        serviceKey: []
      - serviceKey: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      responses:
        '204':
          description: The game is gone.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/StorageUnavailable'
  /v1/games/{game_id}/actions:
    post:
      tags: [games]
      operationId: makeMove
      summary: Make one of the view's `legal_actions`
      description: |-
        A request that succeeded may be repeated at any time: it changes nothing, and answers with its first events and
        the current view. So after a timeout or a 503, send the very same request again. Moving also ends being away.

        With `wait`, in the body or the query, the answer also has the CPU moves that follow, so a solo game takes one
        request for each of the person's moves.
      security:
      - seatToken: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      - name: wait
        in: query
        required: false
        description: 'Holds the answer for up to this many seconds, until no CPU is to move. It then includes their moves.
          Default: `0`.'
        schema:
          type: number
          minimum: 0
          maximum: 30
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
            example:
              action:
                type: bid
                bid: 3
              version: 1
              wait: 30
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
              example:
                view:
                  id: m4qz7xw2c6hkr5tnb3vje2ya
                  status: active
                  seats:
                    'N':
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    E:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    S:
                      kind: human
                      name: Ada
                      level: null
                      away: false
                    W:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                  scores:
                    NS: 0
                    EW: 0
                  level: regular
                  turn_seconds: null
                  patience_seconds: null
                  animation_seconds: 0.0
                  hints: true
                  undo: true
                  rematch: true
                  host: null
                  reserved: []
                  public: false
                  seeded: false
                  deal_commitment: null
                  created_at: '2026-01-01T12:00:00.000Z'
                  version: 5
                  seat: S
                  position:
                    dealer: E
                    hands:
                      S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 9C, 7C, 4C]
                    bids:
                      'N': 3
                      E: 3
                      S: 3
                      W: 3
                    plays: []
                    scores:
                      NS: 0
                      EW: 0
                    bags:
                      NS: 0
                      EW: 0
                    hand_number: 1
                    rules:
                      target_score: 500
                      losing_score: null
                      max_hands: 100
                      nil_allowed: true
                      nil_value: 100
                      failed_nil_tricks: bags
                      bag_limit: 10
                      bag_penalty: 100
                      bag_overflow: carry
                      spade_lead: after_trump
                      min_team_bid: 0
                      max_team_bid: null
                      deck: standard
                      bidding: standard
                      blind_nil: false
                      blind_nil_value: 200
                      blind_nil_behind: 100
                      blind_nil_pass: 2
                      nil_pass: 0
                      set_score: minus_bid
                      ten_for_200: false
                      bag_value: 1
                      first_hand_bids_itself: false
                      boston_wins: false
                      partners: true
                  phase: playing
                  turn: S
                  legal_actions:
                  - type: play
                    card: 8H
                  - type: play
                    card: 3H
                  - type: play
                    card: AD
                  - type: play
                    card: 7D
                  - type: play
                    card: 6D
                  - type: play
                    card: 4D
                  - type: play
                    card: 9C
                  - type: play
                    card: 7C
                  - type: play
                    card: 4C
                  trick:
                    leader: S
                    cards: {}
                    winner: null
                  last_trick: null
                  tricks_won:
                    'N': 0
                    E: 0
                    S: 0
                    W: 0
                  spades_broken: false
                  winner: null
                  end_reason: null
                  bags:
                    NS: 0
                    EW: 0
                  history: []
                  deadline: null
                  server_time: '2026-01-01T12:00:00.000Z'
                  rematch_id: null
                  previous_id: null
                  can_undo: true
                  awaited: []
                  resigning: []
                  waiting_for: [S]
                  waiting_since: '2026-01-01T12:00:00.000Z'
                  overdue_at: null
                  abandons_at: null
                events:
                - seq: 2
                  at: '2026-01-01T12:00:00.000Z'
                  type: bid
                  seat: S
                  bid: 3
                - seq: 3
                  at: '2026-01-01T12:00:00.000Z'
                  type: bid
                  seat: W
                  bid: 3
                - seq: 4
                  at: '2026-01-01T12:00:00.000Z'
                  type: bid
                  seat: 'N'
                  bid: 3
                - seq: 5
                  at: '2026-01-01T12:00:00.000Z'
                  type: bid
                  seat: E
                  bid: 3
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Problem409'
          description: |-
            - `stale_version`: The game has moved on; `view` is where it stands now.
            - `not_your_turn`: It is another seat's turn.
            - `game_over`: The game has ended.
            - `game_not_started`: The table is waiting for players.
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Problem422'
          description: |-
            - `invalid_request`: A field is missing, unknown or wrong, or the action does not fit the phase.
            - `illegal_bid`: The rules do not allow this bid here.
            - `card_not_held`: The seat does not hold the card.
            - `must_follow_suit`: The seat holds a card of the suit led.
            - `spades_not_broken`: A spade may not be led yet.
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/games/{game_id}/hint:
    get:
      tags: [games]
      operationId: getHint
      summary: Ask what the table's CPU level would do in the caller's place
      description: It sees only what the caller can. A hint is not an event, and nobody else learns of it.
      security:
      - seatToken: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BotMove'
              example:
                seat: S
                action:
                  type: play
                  card: 9H
                reason:
                  code: cover_nil
                  text: Protect your partner's Nil. They play after you, and 9H gives them room to play a lower heart.
                alternatives:
                - action:
                    type: play
                    card: QH
                  value: -1.25
                bot:
                  level: sharp
                  version: 3f9a1c0b7d2e
                actions:
                - type: play
                  card: 9H
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/HintsDisabled'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Problem409'
          description: |-
            - `not_your_turn`: It is another seat's turn.
            - `game_over`: The game has ended.
            - `game_not_started`: The table is waiting for players.
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/games/{game_id}/undo:
    post:
      tags: [games]
      operationId: undoMove
      summary: Take back the caller's latest bid, pass or card in this hand, and all that followed it
      description: |-
        Only in a game that was created with one person, and without `undo: false`.
        The version still rises, and a repeat changes nothing.
      security:
      - seatToken: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UndoRequest'
            example:
              version: 5
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
              example:
                view:
                  id: m4qz7xw2c6hkr5tnb3vje2ya
                  status: active
                  seats:
                    'N':
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    E:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    S:
                      kind: human
                      name: Ada
                      level: null
                      away: false
                    W:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                  scores:
                    NS: 0
                    EW: 0
                  level: regular
                  turn_seconds: null
                  patience_seconds: null
                  animation_seconds: 0.0
                  hints: true
                  undo: true
                  rematch: true
                  host: null
                  reserved: []
                  public: false
                  seeded: false
                  deal_commitment: null
                  created_at: '2026-01-01T12:00:00.000Z'
                  version: 12
                  seat: S
                  position:
                    dealer: E
                    hands:
                      S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 9C, 7C, 4C]
                    bids:
                      'N': 3
                      E: 3
                      S: 3
                      W: 3
                    plays: []
                    scores:
                      NS: 0
                      EW: 0
                    bags:
                      NS: 0
                      EW: 0
                    hand_number: 1
                    rules:
                      target_score: 500
                      losing_score: null
                      max_hands: 100
                      nil_allowed: true
                      nil_value: 100
                      failed_nil_tricks: bags
                      bag_limit: 10
                      bag_penalty: 100
                      bag_overflow: carry
                      spade_lead: after_trump
                      min_team_bid: 0
                      max_team_bid: null
                      deck: standard
                      bidding: standard
                      blind_nil: false
                      blind_nil_value: 200
                      blind_nil_behind: 100
                      blind_nil_pass: 2
                      nil_pass: 0
                      set_score: minus_bid
                      ten_for_200: false
                      bag_value: 1
                      first_hand_bids_itself: false
                      boston_wins: false
                      partners: true
                  phase: playing
                  turn: S
                  legal_actions:
                  - type: play
                    card: 8H
                  - type: play
                    card: 3H
                  - type: play
                    card: AD
                  - type: play
                    card: 7D
                  - type: play
                    card: 6D
                  - type: play
                    card: 4D
                  - type: play
                    card: 9C
                  - type: play
                    card: 7C
                  - type: play
                    card: 4C
                  trick:
                    leader: S
                    cards: {}
                    winner: null
                  last_trick: null
                  tricks_won:
                    'N': 0
                    E: 0
                    S: 0
                    W: 0
                  spades_broken: false
                  winner: null
                  end_reason: null
                  bags:
                    NS: 0
                    EW: 0
                  history: []
                  deadline: null
                  server_time: '2026-01-01T12:00:00.000Z'
                  rematch_id: null
                  previous_id: null
                  can_undo: true
                  awaited: []
                  resigning: []
                  waiting_for: [S]
                  waiting_since: '2026-01-01T12:00:00.000Z'
                  overdue_at: null
                  abandons_at: null
                events:
                - seq: 12
                  at: '2026-01-01T12:00:00.000Z'
                  type: undone
                  seat: S
                  to_seq: 5
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Problem409'
          description: |-
            - `stale_version`: The game has moved on; `view` is where it stands now.
            - `cannot_undo`: There is no move that this seat may take back.
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/games/{game_id}/cut:
    post:
      tags: [games]
      operationId: cutDeck
      summary: Mix the caller's text into every later deal, so that the service cannot have chosen them
      description: |-
        It replaces the seat's earlier cut. It is no event, and does not change the version. Keep the answer, and compare
        it with the replay's `cuts`. A game with no `deal_commitment` takes no cut, and nor does a contest.
      security:
      - seatToken: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CutRequest'
            example:
              text: q7Zr41xkM0c9TbWe
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cut'
              example:
                from_hand: 2
                cuts:
                  S: q7Zr41xkM0c9TbWe
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/GameOver'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/games/{game_id}/resign:
    delete:
      tags: [games]
      operationId: withdrawResignation
      summary: Withdraw the caller's vote to resign, if there is one
      security:
      - seatToken: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
              example:
                view:
                  id: m4qz7xw2c6hkr5tnb3vje2ya
                  status: active
                  seats:
                    'N':
                      kind: human
                      name: Bo
                      level: null
                      away: false
                    E:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    S:
                      kind: human
                      name: Ada
                      level: null
                      away: false
                    W:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                  scores:
                    NS: 0
                    EW: 0
                  level: regular
                  turn_seconds: null
                  patience_seconds: 60
                  animation_seconds: 0.0
                  hints: true
                  undo: true
                  rematch: true
                  host: S
                  reserved: []
                  public: false
                  seeded: true
                  deal_commitment: null
                  created_at: '2026-01-01T12:00:00.000Z'
                  version: 4
                  seat: S
                  position:
                    dealer: E
                    hands:
                      S: [JS, TS, 9S, 8S, TH, 8H, 6H, 4H, QD, 8D, 9C, 7C, 4C]
                    bids: {}
                    plays: []
                    scores:
                      NS: 0
                      EW: 0
                    bags:
                      NS: 0
                      EW: 0
                    hand_number: 1
                    rules:
                      target_score: 500
                      losing_score: null
                      max_hands: 100
                      nil_allowed: true
                      nil_value: 100
                      failed_nil_tricks: bags
                      bag_limit: 10
                      bag_penalty: 100
                      bag_overflow: carry
                      spade_lead: after_trump
                      min_team_bid: 0
                      max_team_bid: null
                      deck: standard
                      bidding: standard
                      blind_nil: false
                      blind_nil_value: 200
                      blind_nil_behind: 100
                      blind_nil_pass: 2
                      nil_pass: 0
                      set_score: minus_bid
                      ten_for_200: false
                      bag_value: 1
                      first_hand_bids_itself: false
                      boston_wins: false
                      partners: true
                  phase: bidding
                  turn: S
                  legal_actions:
                  - type: bid
                    bid: 0
                  - type: bid
                    bid: 1
                  - type: bid
                    bid: 2
                  - type: bid
                    bid: 3
                  - type: bid
                    bid: 4
                  - type: bid
                    bid: 5
                  - type: bid
                    bid: 6
                  - type: bid
                    bid: 7
                  - type: bid
                    bid: 8
                  - type: bid
                    bid: 9
                  - type: bid
                    bid: 10
                  - type: bid
                    bid: 11
                  - type: bid
                    bid: 12
                  - type: bid
                    bid: 13
                  trick: null
                  last_trick: null
                  tricks_won:
                    'N': 0
                    E: 0
                    S: 0
                    W: 0
                  spades_broken: false
                  winner: null
                  end_reason: null
                  bags:
                    NS: 0
                    EW: 0
                  history: []
                  deadline: null
                  server_time: '2026-01-01T12:00:00.000Z'
                  rematch_id: null
                  previous_id: null
                  can_undo: false
                  awaited: []
                  resigning: []
                  waiting_for: [S]
                  waiting_since: '2026-01-01T12:00:00.000Z'
                  overdue_at: '2026-01-01T12:01:00.000Z'
                  abandons_at: null
                events:
                - seq: 4
                  at: '2026-01-01T12:00:00.000Z'
                  type: resign_vote
                  seat: S
                  resigning: false
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/GameOver'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
    post:
      tags: [games]
      operationId: resignGame
      summary: Concede the game
      description: |-
        A team concedes once each of its people who is present has. Until then the caller is in the view's `resigning`,
        and play goes on. The `end_reason` is `resigned`, and the hand in play is not scored.

        In cutthroat, a CPU takes the caller's seat and their token is revoked. Only the last person's resignation ends
        the game.

        With its key, a `side` and no token, the game's app forfeits that side.
      security:
      - seatToken: []
      - {}
      - seatToken: []
        serviceKey: []
      - serviceKey: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResignRequest'
            example: {}
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
              example:
                view:
                  id: m4qz7xw2c6hkr5tnb3vje2ya
                  status: active
                  seats:
                    'N':
                      kind: human
                      name: Bo
                      level: null
                      away: false
                    E:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    S:
                      kind: human
                      name: Ada
                      level: null
                      away: false
                    W:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                  scores:
                    NS: 0
                    EW: 0
                  level: regular
                  turn_seconds: null
                  patience_seconds: 60
                  animation_seconds: 0.0
                  hints: true
                  undo: true
                  rematch: true
                  host: S
                  reserved: []
                  public: false
                  seeded: true
                  deal_commitment: null
                  created_at: '2026-01-01T12:00:00.000Z'
                  version: 4
                  seat: S
                  position:
                    dealer: E
                    hands:
                      S: [JS, TS, 9S, 8S, TH, 8H, 6H, 4H, QD, 8D, 9C, 7C, 4C]
                    bids: {}
                    plays: []
                    scores:
                      NS: 0
                      EW: 0
                    bags:
                      NS: 0
                      EW: 0
                    hand_number: 1
                    rules:
                      target_score: 500
                      losing_score: null
                      max_hands: 100
                      nil_allowed: true
                      nil_value: 100
                      failed_nil_tricks: bags
                      bag_limit: 10
                      bag_penalty: 100
                      bag_overflow: carry
                      spade_lead: after_trump
                      min_team_bid: 0
                      max_team_bid: null
                      deck: standard
                      bidding: standard
                      blind_nil: false
                      blind_nil_value: 200
                      blind_nil_behind: 100
                      blind_nil_pass: 2
                      nil_pass: 0
                      set_score: minus_bid
                      ten_for_200: false
                      bag_value: 1
                      first_hand_bids_itself: false
                      boston_wins: false
                      partners: true
                  phase: bidding
                  turn: S
                  legal_actions:
                  - type: bid
                    bid: 0
                  - type: bid
                    bid: 1
                  - type: bid
                    bid: 2
                  - type: bid
                    bid: 3
                  - type: bid
                    bid: 4
                  - type: bid
                    bid: 5
                  - type: bid
                    bid: 6
                  - type: bid
                    bid: 7
                  - type: bid
                    bid: 8
                  - type: bid
                    bid: 9
                  - type: bid
                    bid: 10
                  - type: bid
                    bid: 11
                  - type: bid
                    bid: 12
                  - type: bid
                    bid: 13
                  trick: null
                  last_trick: null
                  tricks_won:
                    'N': 0
                    E: 0
                    S: 0
                    W: 0
                  spades_broken: false
                  winner: null
                  end_reason: null
                  bags:
                    NS: 0
                    EW: 0
                  history: []
                  deadline: null
                  server_time: '2026-01-01T12:00:00.000Z'
                  rematch_id: null
                  previous_id: null
                  can_undo: false
                  awaited: []
                  resigning: [S]
                  waiting_for: [S]
                  waiting_since: '2026-01-01T12:00:00.000Z'
                  overdue_at: '2026-01-01T12:01:00.000Z'
                  abandons_at: null
                events:
                - seq: 4
                  at: '2026-01-01T12:00:00.000Z'
                  type: resign_vote
                  seat: S
                  resigning: true
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Problem409'
          description: |-
            - `game_over`: The game has ended.
            - `game_not_started`: The table is waiting for players.
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/games/{game_id}/rematch:
    post:
      tags: [games]
      operationId: startRematch
      summary: Play the same table again
      description: |-
        Every seat keeps its token. Everyone who asks gets the same rematch. It has no seed.
        It is `waiting` until each person has asked for it too, or it is started without them.
      security:
      - seatToken: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      - name: wait
        in: query
        required: false
        description: 'Holds the answer for up to this many seconds, until no CPU is to move. It then includes their moves.
          Default: `0`.'
        schema:
          type: number
          minimum: 0
          maximum: 30
      responses:
        '201':
          description: Success.
          headers:
            Location:
              description: The path of the new game.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rematch'
              example:
                id: m4qz7xw2c6hkr5tnb3vje2ya
                view:
                  id: m4qz7xw2c6hkr5tnb3vje2ya
                  status: active
                  seats:
                    'N':
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    E:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    S:
                      kind: human
                      name: Ada
                      level: null
                      away: false
                    W:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                  scores:
                    NS: 0
                    EW: 0
                  level: regular
                  turn_seconds: null
                  patience_seconds: null
                  animation_seconds: 0.0
                  hints: true
                  undo: true
                  rematch: true
                  host: null
                  reserved: []
                  public: false
                  seeded: false
                  deal_commitment: null
                  created_at: '2026-01-01T12:00:00.000Z'
                  version: 1
                  seat: S
                  position:
                    dealer: E
                    hands:
                      S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 9C, 7C, 4C]
                    bids: {}
                    plays: []
                    scores:
                      NS: 0
                      EW: 0
                    bags:
                      NS: 0
                      EW: 0
                    hand_number: 1
                    rules:
                      target_score: 500
                      losing_score: null
                      max_hands: 100
                      nil_allowed: true
                      nil_value: 100
                      failed_nil_tricks: bags
                      bag_limit: 10
                      bag_penalty: 100
                      bag_overflow: carry
                      spade_lead: after_trump
                      min_team_bid: 0
                      max_team_bid: null
                      deck: standard
                      bidding: standard
                      blind_nil: false
                      blind_nil_value: 200
                      blind_nil_behind: 100
                      blind_nil_pass: 2
                      nil_pass: 0
                      set_score: minus_bid
                      ten_for_200: false
                      bag_value: 1
                      first_hand_bids_itself: false
                      boston_wins: false
                      partners: true
                  phase: bidding
                  turn: S
                  legal_actions:
                  - type: bid
                    bid: 0
                  - type: bid
                    bid: 1
                  - type: bid
                    bid: 2
                  - type: bid
                    bid: 3
                  - type: bid
                    bid: 4
                  - type: bid
                    bid: 5
                  - type: bid
                    bid: 6
                  - type: bid
                    bid: 7
                  - type: bid
                    bid: 8
                  - type: bid
                    bid: 9
                  - type: bid
                    bid: 10
                  - type: bid
                    bid: 11
                  - type: bid
                    bid: 12
                  - type: bid
                    bid: 13
                  trick: null
                  last_trick: null
                  tricks_won:
                    'N': 0
                    E: 0
                    S: 0
                    W: 0
                  spades_broken: false
                  winner: null
                  end_reason: null
                  bags:
                    NS: 0
                    EW: 0
                  history: []
                  deadline: null
                  server_time: '2026-01-01T12:00:00.000Z'
                  rematch_id: null
                  previous_id: null
                  can_undo: false
                  awaited: []
                  resigning: []
                  waiting_for: [S]
                  waiting_since: '2026-01-01T12:00:00.000Z'
                  overdue_at: null
                  abandons_at: null
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/GameNotFinished'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/games/{game_id}/join:
    post:
      tags: [seats]
      operationId: joinGame
      summary: Take an open seat
      description: |-
        An invite works once. At an app's public table, joining without one needs the app's key.
        The game starts when its last open seat is taken.
      security:
      - {}
      - serviceKey: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: A random value, such as a UUID. For a day, repeating the request gives the same token.
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JoinRequest'
            example:
              invite: d7fk2sp5wq3zxa6mhu4c7rbe
              name: Ada
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Joined'
              example:
                seat: S
                token: d7fk2sp5wq3zxa6mhu4c7rbe
                view:
                  id: m4qz7xw2c6hkr5tnb3vje2ya
                  status: active
                  seats:
                    'N':
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    E:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    S:
                      kind: human
                      name: Ada
                      level: null
                      away: false
                    W:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                  scores:
                    NS: 0
                    EW: 0
                  level: regular
                  turn_seconds: null
                  patience_seconds: null
                  animation_seconds: 0.0
                  hints: true
                  undo: true
                  rematch: true
                  host: null
                  reserved: []
                  public: false
                  seeded: false
                  deal_commitment: null
                  created_at: '2026-01-01T12:00:00.000Z'
                  version: 1
                  seat: S
                  position:
                    dealer: E
                    hands:
                      S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 9C, 7C, 4C]
                    bids: {}
                    plays: []
                    scores:
                      NS: 0
                      EW: 0
                    bags:
                      NS: 0
                      EW: 0
                    hand_number: 1
                    rules:
                      target_score: 500
                      losing_score: null
                      max_hands: 100
                      nil_allowed: true
                      nil_value: 100
                      failed_nil_tricks: bags
                      bag_limit: 10
                      bag_penalty: 100
                      bag_overflow: carry
                      spade_lead: after_trump
                      min_team_bid: 0
                      max_team_bid: null
                      deck: standard
                      bidding: standard
                      blind_nil: false
                      blind_nil_value: 200
                      blind_nil_behind: 100
                      blind_nil_pass: 2
                      nil_pass: 0
                      set_score: minus_bid
                      ten_for_200: false
                      bag_value: 1
                      first_hand_bids_itself: false
                      boston_wins: false
                      partners: true
                  phase: bidding
                  turn: S
                  legal_actions:
                  - type: bid
                    bid: 0
                  - type: bid
                    bid: 1
                  - type: bid
                    bid: 2
                  - type: bid
                    bid: 3
                  - type: bid
                    bid: 4
                  - type: bid
                    bid: 5
                  - type: bid
                    bid: 6
                  - type: bid
                    bid: 7
                  - type: bid
                    bid: 8
                  - type: bid
                    bid: 9
                  - type: bid
                    bid: 10
                  - type: bid
                    bid: 11
                  - type: bid
                    bid: 12
                  - type: bid
                    bid: 13
                  trick: null
                  last_trick: null
                  tricks_won:
                    'N': 0
                    E: 0
                    S: 0
                    W: 0
                  spades_broken: false
                  winner: null
                  end_reason: null
                  bags:
                    NS: 0
                    EW: 0
                  history: []
                  deadline: null
                  server_time: '2026-01-01T12:00:00.000Z'
                  rematch_id: null
                  previous_id: null
                  can_undo: false
                  awaited: []
                  resigning: []
                  waiting_for: [S]
                  waiting_since: '2026-01-01T12:00:00.000Z'
                  overdue_at: null
                  abandons_at: null
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Problem409'
          description: |-
            - `game_over`: The game has ended.
            - `seat_taken`: The seat is no longer open.
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Problem422'
          description: |-
            - `invalid_request`: A field is missing, unknown or wrong, or the action does not fit the phase.
            - `idempotency_key_reused`: The Idempotency-Key came earlier with another body.
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/games/{game_id}/invites:
    post:
      tags: [seats]
      operationId: renewInvites
      summary: Get fresh invites for the open seats, or for some of them
      description: |-
        Those seats' earlier codes stop working. At a table with a host, only the host may ask. So may the game's app.
        Only the app gets the invite of a seat that has one of its players.
      security:
      - seatToken: []
      - seatToken: []
        serviceKey: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InvitesRequest'
            example: {}
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Invites'
              example:
                invites:
                  'N': d7fk2sp5wq3zxa6mhu4c7rbe
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Problem409'
          description: |-
            - `game_over`: The game has ended.
            - `seat_taken`: The seat is no longer open.
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/games/{game_id}/invites/check:
    post:
      tags: [seats]
      operationId: checkInvite
      summary: See what an invite offers, without using it
      description: It changes nothing. It is a POST so that the code stays out of URLs and logs.
      security:
      - {}
      - serviceKey: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InviteCheckRequest'
            example:
              invite: d7fk2sp5wq3zxa6mhu4c7rbe
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InviteCheck'
              example:
                state: open
                seat: 'N'
                game:
                  id: m4qz7xw2c6hkr5tnb3vje2ya
                  status: waiting
                  seats:
                    'N':
                      kind: open
                      name: null
                      level: null
                      away: false
                    E:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    S:
                      kind: human
                      name: Ada
                      level: null
                      away: false
                    W:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                  scores:
                    NS: 0
                    EW: 0
                  level: regular
                  turn_seconds: null
                  patience_seconds: 60
                  animation_seconds: 0.0
                  hints: true
                  undo: true
                  rematch: true
                  host: S
                  reserved: []
                  public: false
                  seeded: true
                  deal_commitment: null
                  created_at: '2026-01-01T12:00:00.000Z'
                  rules:
                    target_score: 500
                    losing_score: null
                    max_hands: 100
                    nil_allowed: true
                    nil_value: 100
                    failed_nil_tricks: bags
                    bag_limit: 10
                    bag_penalty: 100
                    bag_overflow: carry
                    spade_lead: after_trump
                    min_team_bid: 0
                    max_team_bid: null
                    deck: standard
                    bidding: standard
                    blind_nil: false
                    blind_nil_value: 200
                    blind_nil_behind: 100
                    blind_nil_pass: 2
                    nil_pass: 0
                    set_score: minus_bid
                    ten_for_200: false
                    bag_value: 1
                    first_hand_bids_itself: false
                    boston_wins: false
                    partners: true
                  hand_number: 1
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Problem403'
          description: |-
            - `forbidden`: The caller may not do this, or not at this table.
            - `sealed`: The game is part of a contest that is still open, and needs a token or its app's key.
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/StorageUnavailable'
  /v1/games/{game_id}/start:
    post:
      tags: [seats]
      operationId: startGame
      summary: Start without those who have not come
      description: |-
        CPUs of the table's level take the open seats, and whoever has not accepted a rematch is set away. At a table
        with a host, only the host may. So may the game's app. In a game that has started, this changes nothing.
      security:
      - seatToken: []
      - seatToken: []
        serviceKey: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
              example:
                view:
                  id: m4qz7xw2c6hkr5tnb3vje2ya
                  status: active
                  seats:
                    'N':
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    E:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    S:
                      kind: human
                      name: Ada
                      level: null
                      away: false
                    W:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                  scores:
                    NS: 0
                    EW: 0
                  level: regular
                  turn_seconds: null
                  patience_seconds: 60
                  animation_seconds: 0.0
                  hints: true
                  undo: true
                  rematch: true
                  host: S
                  reserved: []
                  public: false
                  seeded: true
                  deal_commitment: null
                  created_at: '2026-01-01T12:00:00.000Z'
                  version: 3
                  seat: S
                  position:
                    dealer: E
                    hands:
                      S: [JS, TS, 9S, 8S, TH, 8H, 6H, 4H, QD, 8D, 9C, 7C, 4C]
                    bids: {}
                    plays: []
                    scores:
                      NS: 0
                      EW: 0
                    bags:
                      NS: 0
                      EW: 0
                    hand_number: 1
                    rules:
                      target_score: 500
                      losing_score: null
                      max_hands: 100
                      nil_allowed: true
                      nil_value: 100
                      failed_nil_tricks: bags
                      bag_limit: 10
                      bag_penalty: 100
                      bag_overflow: carry
                      spade_lead: after_trump
                      min_team_bid: 0
                      max_team_bid: null
                      deck: standard
                      bidding: standard
                      blind_nil: false
                      blind_nil_value: 200
                      blind_nil_behind: 100
                      blind_nil_pass: 2
                      nil_pass: 0
                      set_score: minus_bid
                      ten_for_200: false
                      bag_value: 1
                      first_hand_bids_itself: false
                      boston_wins: false
                      partners: true
                  phase: bidding
                  turn: S
                  legal_actions:
                  - type: bid
                    bid: 0
                  - type: bid
                    bid: 1
                  - type: bid
                    bid: 2
                  - type: bid
                    bid: 3
                  - type: bid
                    bid: 4
                  - type: bid
                    bid: 5
                  - type: bid
                    bid: 6
                  - type: bid
                    bid: 7
                  - type: bid
                    bid: 8
                  - type: bid
                    bid: 9
                  - type: bid
                    bid: 10
                  - type: bid
                    bid: 11
                  - type: bid
                    bid: 12
                  - type: bid
                    bid: 13
                  trick: null
                  last_trick: null
                  tricks_won:
                    'N': 0
                    E: 0
                    S: 0
                    W: 0
                  spades_broken: false
                  winner: null
                  end_reason: null
                  bags:
                    NS: 0
                    EW: 0
                  history: []
                  deadline: null
                  server_time: '2026-01-01T12:00:00.000Z'
                  rematch_id: null
                  previous_id: null
                  can_undo: false
                  awaited: []
                  resigning: []
                  waiting_for: [S]
                  waiting_since: '2026-01-01T12:00:00.000Z'
                  overdue_at: '2026-01-01T12:01:00.000Z'
                  abandons_at: null
                events:
                - seq: 1
                  at: '2026-01-01T12:00:00.000Z'
                  type: seat_changed
                  seat: 'N'
                  kind: cpu
                  name: null
                  level: regular
                  away: false
                - seq: 2
                  at: '2026-01-01T12:00:00.000Z'
                  type: status_changed
                  status: active
                - seq: 3
                  at: '2026-01-01T12:00:00.000Z'
                  type: dealt
                  hand_number: 1
                  dealer: E
                  hands:
                    S: [JS, TS, 9S, 8S, TH, 8H, 6H, 4H, QD, 8D, 9C, 7C, 4C]
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/GameOver'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/games/{game_id}/leave:
    post:
      tags: [seats]
      operationId: leaveGame
      summary: Leave, and let a CPU stand in
      description: The seat stays the caller's. When the last person leaves, the game pauses.
      security:
      - seatToken: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
              example:
                view:
                  id: m4qz7xw2c6hkr5tnb3vje2ya
                  status: paused
                  seats:
                    'N':
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    E:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    S:
                      kind: human
                      name: Ada
                      level: null
                      away: true
                    W:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                  scores:
                    NS: 0
                    EW: 0
                  level: regular
                  turn_seconds: null
                  patience_seconds: null
                  animation_seconds: 0.0
                  hints: true
                  undo: true
                  rematch: true
                  host: null
                  reserved: []
                  public: false
                  seeded: false
                  deal_commitment: null
                  created_at: '2026-01-01T12:00:00.000Z'
                  version: 3
                  seat: S
                  position:
                    dealer: E
                    hands:
                      S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 9C, 7C, 4C]
                    bids: {}
                    plays: []
                    scores:
                      NS: 0
                      EW: 0
                    bags:
                      NS: 0
                      EW: 0
                    hand_number: 1
                    rules:
                      target_score: 500
                      losing_score: null
                      max_hands: 100
                      nil_allowed: true
                      nil_value: 100
                      failed_nil_tricks: bags
                      bag_limit: 10
                      bag_penalty: 100
                      bag_overflow: carry
                      spade_lead: after_trump
                      min_team_bid: 0
                      max_team_bid: null
                      deck: standard
                      bidding: standard
                      blind_nil: false
                      blind_nil_value: 200
                      blind_nil_behind: 100
                      blind_nil_pass: 2
                      nil_pass: 0
                      set_score: minus_bid
                      ten_for_200: false
                      bag_value: 1
                      first_hand_bids_itself: false
                      boston_wins: false
                      partners: true
                  phase: bidding
                  turn: S
                  legal_actions:
                  - type: bid
                    bid: 0
                  - type: bid
                    bid: 1
                  - type: bid
                    bid: 2
                  - type: bid
                    bid: 3
                  - type: bid
                    bid: 4
                  - type: bid
                    bid: 5
                  - type: bid
                    bid: 6
                  - type: bid
                    bid: 7
                  - type: bid
                    bid: 8
                  - type: bid
                    bid: 9
                  - type: bid
                    bid: 10
                  - type: bid
                    bid: 11
                  - type: bid
                    bid: 12
                  - type: bid
                    bid: 13
                  trick: null
                  last_trick: null
                  tricks_won:
                    'N': 0
                    E: 0
                    S: 0
                    W: 0
                  spades_broken: false
                  winner: null
                  end_reason: null
                  bags:
                    NS: 0
                    EW: 0
                  history: []
                  deadline: null
                  server_time: '2026-01-01T12:00:00.000Z'
                  rematch_id: null
                  previous_id: null
                  can_undo: false
                  awaited: []
                  resigning: []
                  waiting_for: []
                  waiting_since: null
                  overdue_at: null
                  abandons_at: '2026-01-02T12:00:00.000Z'
                events:
                - seq: 2
                  at: '2026-01-01T12:00:00.000Z'
                  type: seat_changed
                  seat: S
                  kind: human
                  name: Ada
                  level: null
                  away: true
                - seq: 3
                  at: '2026-01-01T12:00:00.000Z'
                  type: status_changed
                  status: paused
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/GameOver'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/games/{game_id}/return:
    post:
      tags: [seats]
      operationId: returnToGame
      summary: Take the seat back from its stand-in, and resume a paused game
      description: It also accepts a rematch. From the host of a waiting table, it shows that they are still there.
      security:
      - seatToken: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
              example:
                view:
                  id: m4qz7xw2c6hkr5tnb3vje2ya
                  status: active
                  seats:
                    'N':
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    E:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    S:
                      kind: human
                      name: Ada
                      level: null
                      away: false
                    W:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                  scores:
                    NS: 0
                    EW: 0
                  level: regular
                  turn_seconds: null
                  patience_seconds: null
                  animation_seconds: 0.0
                  hints: true
                  undo: true
                  rematch: true
                  host: null
                  reserved: []
                  public: false
                  seeded: false
                  deal_commitment: null
                  created_at: '2026-01-01T12:00:00.000Z'
                  version: 5
                  seat: S
                  position:
                    dealer: E
                    hands:
                      S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 9C, 7C, 4C]
                    bids: {}
                    plays: []
                    scores:
                      NS: 0
                      EW: 0
                    bags:
                      NS: 0
                      EW: 0
                    hand_number: 1
                    rules:
                      target_score: 500
                      losing_score: null
                      max_hands: 100
                      nil_allowed: true
                      nil_value: 100
                      failed_nil_tricks: bags
                      bag_limit: 10
                      bag_penalty: 100
                      bag_overflow: carry
                      spade_lead: after_trump
                      min_team_bid: 0
                      max_team_bid: null
                      deck: standard
                      bidding: standard
                      blind_nil: false
                      blind_nil_value: 200
                      blind_nil_behind: 100
                      blind_nil_pass: 2
                      nil_pass: 0
                      set_score: minus_bid
                      ten_for_200: false
                      bag_value: 1
                      first_hand_bids_itself: false
                      boston_wins: false
                      partners: true
                  phase: bidding
                  turn: S
                  legal_actions:
                  - type: bid
                    bid: 0
                  - type: bid
                    bid: 1
                  - type: bid
                    bid: 2
                  - type: bid
                    bid: 3
                  - type: bid
                    bid: 4
                  - type: bid
                    bid: 5
                  - type: bid
                    bid: 6
                  - type: bid
                    bid: 7
                  - type: bid
                    bid: 8
                  - type: bid
                    bid: 9
                  - type: bid
                    bid: 10
                  - type: bid
                    bid: 11
                  - type: bid
                    bid: 12
                  - type: bid
                    bid: 13
                  trick: null
                  last_trick: null
                  tricks_won:
                    'N': 0
                    E: 0
                    S: 0
                    W: 0
                  spades_broken: false
                  winner: null
                  end_reason: null
                  bags:
                    NS: 0
                    EW: 0
                  history: []
                  deadline: null
                  server_time: '2026-01-01T12:00:00.000Z'
                  rematch_id: null
                  previous_id: null
                  can_undo: false
                  awaited: []
                  resigning: []
                  waiting_for: [S]
                  waiting_since: '2026-01-01T12:00:00.000Z'
                  overdue_at: null
                  abandons_at: null
                events:
                - seq: 4
                  at: '2026-01-01T12:00:00.000Z'
                  type: seat_changed
                  seat: S
                  kind: human
                  name: Ada
                  level: null
                  away: false
                - seq: 5
                  at: '2026-01-01T12:00:00.000Z'
                  type: status_changed
                  status: active
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/GameOver'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/games/{game_id}/seats/{seat}/stand-in:
    post:
      tags: [seats]
      operationId: callStandIn
      summary: Let a CPU stand in for a person who keeps the table waiting
      description: |-
        Any other seated person may, for a seat in the view's `waiting_for`, once `overdue_at` has passed. The person is
        set away, and may return.
      security:
      - seatToken: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      - name: seat
        in: path
        required: true
        example: 'N'
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
              example:
                view:
                  id: m4qz7xw2c6hkr5tnb3vje2ya
                  status: active
                  seats:
                    'N':
                      kind: human
                      name: Bo
                      level: null
                      away: true
                    E:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                    S:
                      kind: human
                      name: Ada
                      level: null
                      away: false
                    W:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                  scores:
                    NS: 0
                    EW: 0
                  level: regular
                  turn_seconds: null
                  patience_seconds: 60
                  animation_seconds: 0.0
                  hints: true
                  undo: true
                  rematch: true
                  host: S
                  reserved: []
                  public: false
                  seeded: true
                  deal_commitment: null
                  created_at: '2026-01-01T12:00:00.000Z'
                  version: 4
                  seat: S
                  position:
                    dealer: E
                    hands:
                      S: [JS, TS, 9S, 8S, TH, 8H, 6H, 4H, QD, 8D, 9C, 7C, 4C]
                    bids: {}
                    plays: []
                    scores:
                      NS: 0
                      EW: 0
                    bags:
                      NS: 0
                      EW: 0
                    hand_number: 1
                    rules:
                      target_score: 500
                      losing_score: null
                      max_hands: 100
                      nil_allowed: true
                      nil_value: 100
                      failed_nil_tricks: bags
                      bag_limit: 10
                      bag_penalty: 100
                      bag_overflow: carry
                      spade_lead: after_trump
                      min_team_bid: 0
                      max_team_bid: null
                      deck: standard
                      bidding: standard
                      blind_nil: false
                      blind_nil_value: 200
                      blind_nil_behind: 100
                      blind_nil_pass: 2
                      nil_pass: 0
                      set_score: minus_bid
                      ten_for_200: false
                      bag_value: 1
                      first_hand_bids_itself: false
                      boston_wins: false
                      partners: true
                  phase: bidding
                  turn: S
                  legal_actions:
                  - type: bid
                    bid: 0
                  - type: bid
                    bid: 1
                  - type: bid
                    bid: 2
                  - type: bid
                    bid: 3
                  - type: bid
                    bid: 4
                  - type: bid
                    bid: 5
                  - type: bid
                    bid: 6
                  - type: bid
                    bid: 7
                  - type: bid
                    bid: 8
                  - type: bid
                    bid: 9
                  - type: bid
                    bid: 10
                  - type: bid
                    bid: 11
                  - type: bid
                    bid: 12
                  - type: bid
                    bid: 13
                  trick: null
                  last_trick: null
                  tricks_won:
                    'N': 0
                    E: 0
                    S: 0
                    W: 0
                  spades_broken: false
                  winner: null
                  end_reason: null
                  bags:
                    NS: 0
                    EW: 0
                  history: []
                  deadline: null
                  server_time: '2026-01-01T12:00:00.000Z'
                  rematch_id: null
                  previous_id: null
                  can_undo: false
                  awaited: []
                  resigning: []
                  waiting_for: [S]
                  waiting_since: '2026-01-01T12:00:00.000Z'
                  overdue_at: '2026-01-01T12:01:00.000Z'
                  abandons_at: null
                events:
                - seq: 4
                  at: '2026-01-01T12:00:00.000Z'
                  type: seat_changed
                  seat: 'N'
                  kind: human
                  name: Bo
                  level: null
                  away: true
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Problem409'
          description: |-
            - `game_over`: The game has ended.
            - `not_overdue`: The table has not waited long enough for that seat; `view` says until when.
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/games/{game_id}/seats/{seat}:
    put:
      tags: [seats]
      operationId: changeSeat
      summary: Give a seat up, or change a CPU's level
      description: |-
        It is for the seat itself and the game's app; and for the host, on CPU seats, away seats and before the deal.
        In an app's game, only the app chooses a level, or removes another person after the deal.
        The seat's token is revoked in this game and its later rematches, so whoever gives up their own seat is answered
        as a spectator. A waiting table with nobody left is abandoned.
      security:
      - seatToken: []
      - {}
      - seatToken: []
        serviceKey: []
      - serviceKey: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      - name: seat
        in: path
        required: true
        example: 'N'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeatChangeRequest'
            example:
              kind: cpu
              level: casual
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SeatChange'
              example:
                view:
                  id: m4qz7xw2c6hkr5tnb3vje2ya
                  status: active
                  seats:
                    'N':
                      kind: human
                      name: Bo
                      level: null
                      away: false
                    E:
                      kind: cpu
                      name: null
                      level: casual
                      away: false
                    S:
                      kind: human
                      name: Ada
                      level: null
                      away: false
                    W:
                      kind: cpu
                      name: null
                      level: regular
                      away: false
                  scores:
                    NS: 0
                    EW: 0
                  level: regular
                  turn_seconds: null
                  patience_seconds: 60
                  animation_seconds: 0.0
                  hints: true
                  undo: true
                  rematch: true
                  host: S
                  reserved: []
                  public: false
                  seeded: true
                  deal_commitment: null
                  created_at: '2026-01-01T12:00:00.000Z'
                  version: 4
                  seat: S
                  position:
                    dealer: E
                    hands:
                      S: [JS, TS, 9S, 8S, TH, 8H, 6H, 4H, QD, 8D, 9C, 7C, 4C]
                    bids: {}
                    plays: []
                    scores:
                      NS: 0
                      EW: 0
                    bags:
                      NS: 0
                      EW: 0
                    hand_number: 1
                    rules:
                      target_score: 500
                      losing_score: null
                      max_hands: 100
                      nil_allowed: true
                      nil_value: 100
                      failed_nil_tricks: bags
                      bag_limit: 10
                      bag_penalty: 100
                      bag_overflow: carry
                      spade_lead: after_trump
                      min_team_bid: 0
                      max_team_bid: null
                      deck: standard
                      bidding: standard
                      blind_nil: false
                      blind_nil_value: 200
                      blind_nil_behind: 100
                      blind_nil_pass: 2
                      nil_pass: 0
                      set_score: minus_bid
                      ten_for_200: false
                      bag_value: 1
                      first_hand_bids_itself: false
                      boston_wins: false
                      partners: true
                  phase: bidding
                  turn: S
                  legal_actions:
                  - type: bid
                    bid: 0
                  - type: bid
                    bid: 1
                  - type: bid
                    bid: 2
                  - type: bid
                    bid: 3
                  - type: bid
                    bid: 4
                  - type: bid
                    bid: 5
                  - type: bid
                    bid: 6
                  - type: bid
                    bid: 7
                  - type: bid
                    bid: 8
                  - type: bid
                    bid: 9
                  - type: bid
                    bid: 10
                  - type: bid
                    bid: 11
                  - type: bid
                    bid: 12
                  - type: bid
                    bid: 13
                  trick: null
                  last_trick: null
                  tricks_won:
                    'N': 0
                    E: 0
                    S: 0
                    W: 0
                  spades_broken: false
                  winner: null
                  end_reason: null
                  bags:
                    NS: 0
                    EW: 0
                  history: []
                  deadline: null
                  server_time: '2026-01-01T12:00:00.000Z'
                  rematch_id: null
                  previous_id: null
                  can_undo: false
                  awaited: []
                  resigning: []
                  waiting_for: [S]
                  waiting_since: '2026-01-01T12:00:00.000Z'
                  overdue_at: '2026-01-01T12:01:00.000Z'
                  abandons_at: null
                events:
                - seq: 4
                  at: '2026-01-01T12:00:00.000Z'
                  type: seat_changed
                  seat: E
                  kind: cpu
                  name: null
                  level: casual
                  away: false
                invites: {}
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Problem409'
          description: |-
            - `game_over`: The game has ended.
            - `game_started`: The cards have been dealt.
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/replays:
    post:
      tags: [replays]
      operationId: importReplay
      summary: Store a replay as a game, to step through or to review
      description: |-
        Every move and score is checked, and a refusal names the hand and the move. The game has no tokens. A replay
        that stops before the game's end is stored as `abandoned`, unless its `end_reason` is `resigned`.
      security:
      - {}
      - serviceKey: []
      parameters:
      - name: Idempotency-Key
        in: header
        description: A random value, such as a UUID. For a day, repeating the request gives the same game.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReplayInput'
            example:
              format: spades-replay
              format_version: 1
              id: m4qz7xw2c6hkr5tnb3vje2ya
              rules:
                target_score: 500
                losing_score: null
                max_hands: 1
                nil_allowed: true
                nil_value: 100
                failed_nil_tricks: bags
                bag_limit: 10
                bag_penalty: 100
                bag_overflow: carry
                spade_lead: after_trump
                min_team_bid: 0
                max_team_bid: null
                deck: standard
                bidding: standard
                blind_nil: false
                blind_nil_value: 200
                blind_nil_behind: 100
                blind_nil_pass: 2
                nil_pass: 0
                set_score: minus_bid
                ten_for_200: false
                bag_value: 1
                first_hand_bids_itself: false
                boston_wins: false
                partners: true
              seats:
                'N':
                  kind: cpu
                  name: null
                  level: regular
                E:
                  kind: cpu
                  name: null
                  level: regular
                S:
                  kind: human
                  name: Ada
                  level: null
                W:
                  kind: cpu
                  name: null
                  level: regular
              deal_commitment: null
              hands:
              - dealer: E
                deal:
                  'N': [KS, 6S, JH, 9H, 6H, 5H, QD, JD, AC, KC, QC, TC, 3C]
                  E: [JS, 8S, 7S, KH, 7H, 4H, 2H, TD, 8D, 5D, 3D, JC, 6C]
                  S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 9C, 7C, 4C]
                  W: [TS, 9S, 5S, 3S, AH, QH, TH, KD, 9D, 2D, 8C, 5C, 2C]
                secret: null
                cuts: {}
                bids:
                  'N': 3
                  E: 3
                  S: 3
                  W: 3
                plays: [4C, 2C, 3C, 6C, JC, 7C, 5C, TC, 3D, 4D, 2D, JD, QC, 5D, 9C, 8C, KC, 8D, 6D, 9D, AC, TD, 7D, KD, QD,
                  2H, AD, TH, 3H, QH, 5H, 4H, AH, 6H, 7H, 8H, 3S, 6S, 7S, 2S, KH, 4S, 5S, 9H, 9S, KS, 8S, QS, JH, JS, AS,
                  TS]
                tricks:
                  'N': 5
                  E: 3
                  S: 2
                  W: 3
                marks: []
                result:
                  NS:
                    contract: 60
                    nil: 0
                    overtricks: 1
                    bag_penalty: 0
                    total: 61
                    score: 61
                    bags: 1
                  EW:
                    contract: 60
                    nil: 0
                    overtricks: 0
                    bag_penalty: 0
                    total: 60
                    score: 60
                    bags: 0
              scores:
                NS: 61
                EW: 60
              winner: NS
              end_reason: max_hands
      responses:
        '201':
          description: Success.
          headers:
            Location:
              description: The path of the new game.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Imported'
              example:
                id: m4qz7xw2c6hkr5tnb3vje2ya
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Problem422'
          description: |-
            - `invalid_request`: A field is missing, unknown or wrong, or the action does not fit the phase.
            - `invalid_replay`: A move or a score in the replay is wrong.
            - `idempotency_key_reused`: The Idempotency-Key came earlier with another body.
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/games/{game_id}/replay:
    get:
      tags: [replays]
      operationId: getReplay
      summary: Fetch a game's replay, as JSON or as text
      description: It holds the finished hands only, so it is safe to fetch during play.
      security:
      - seatToken: []
      - {}
      - seatToken: []
        serviceKey: []
      - serviceKey: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      - name: format
        in: query
        required: false
        description: By default JSON, unless the Accept header prefers text/plain.
        schema:
          type: string
          enum: [json, text]
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replay'
              example:
                format: spades-replay
                format_version: 1
                id: m4qz7xw2c6hkr5tnb3vje2ya
                rules:
                  target_score: 500
                  losing_score: null
                  max_hands: 1
                  nil_allowed: true
                  nil_value: 100
                  failed_nil_tricks: bags
                  bag_limit: 10
                  bag_penalty: 100
                  bag_overflow: carry
                  spade_lead: after_trump
                  min_team_bid: 0
                  max_team_bid: null
                  deck: standard
                  bidding: standard
                  blind_nil: false
                  blind_nil_value: 200
                  blind_nil_behind: 100
                  blind_nil_pass: 2
                  nil_pass: 0
                  set_score: minus_bid
                  ten_for_200: false
                  bag_value: 1
                  first_hand_bids_itself: false
                  boston_wins: false
                  partners: true
                seats:
                  'N':
                    kind: cpu
                    name: null
                    level: regular
                  E:
                    kind: cpu
                    name: null
                    level: regular
                  S:
                    kind: human
                    name: Ada
                    level: null
                  W:
                    kind: cpu
                    name: null
                    level: regular
                deal_commitment: null
                hands:
                - dealer: E
                  deal:
                    'N': [KS, 6S, JH, 9H, 6H, 5H, QD, JD, AC, KC, QC, TC, 3C]
                    E: [JS, 8S, 7S, KH, 7H, 4H, 2H, TD, 8D, 5D, 3D, JC, 6C]
                    S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 9C, 7C, 4C]
                    W: [TS, 9S, 5S, 3S, AH, QH, TH, KD, 9D, 2D, 8C, 5C, 2C]
                  secret: null
                  cuts: {}
                  bids:
                    'N': 3
                    E: 3
                    S: 3
                    W: 3
                  plays: [4C, 2C, 3C, 6C, JC, 7C, 5C, TC, 3D, 4D, 2D, JD, QC, 5D, 9C, 8C, KC, 8D, 6D, 9D, AC, TD, 7D, KD,
                    QD, 2H, AD, TH, 3H, QH, 5H, 4H, AH, 6H, 7H, 8H, 3S, 6S, 7S, 2S, KH, 4S, 5S, 9H, 9S, KS, 8S, QS, JH, JS,
                    AS, TS]
                  tricks:
                    'N': 5
                    E: 3
                    S: 2
                    W: 3
                  marks: []
                  result:
                    NS:
                      contract: 60
                      nil: 0
                      overtricks: 1
                      bag_penalty: 0
                      total: 61
                      score: 61
                      bags: 1
                    EW:
                      contract: 60
                      nil: 0
                      overtricks: 0
                      bag_penalty: 0
                      total: 60
                      score: 60
                      bags: 0
                scores:
                  NS: 61
                  EW: 60
                winner: NS
                end_reason: max_hands
            text/plain:
              schema:
                type: string
              example: |
                Spades game m4qz7xw2c6hkr5tnb3vje2ya
                House rules: max_hands 1
                North  regular CPU
                East   regular CPU
                South  human "Ada"
                West   regular CPU

                Hand 1, dealt by East
                  N: KS 6S JH 9H 6H 5H QD JD AC KC QC TC 3C
                  E: JS 8S 7S KH 7H 4H 2H TD 8D 5D 3D JC 6C
                  S: AS QS 4S 2S 8H 3H AD 7D 6D 4D 9C 7C 4C
                  W: TS 9S 5S 3S AH QH TH KD 9D 2D 8C 5C 2C
                  Bids: S 3, W 3, N 3, E 3
                   1. S 4C    W 2C    N 3C    E 6C    won by E
                   2. E JC    S 7C    W 5C    N TC    won by E
                   3. E 3D    S 4D    W 2D    N JD    won by N
                   4. N QC    E 5D    S 9C    W 8C    won by N
                   5. N KC    E 8D    S 6D    W 9D    won by N
                   6. N AC    E TD    S 7D    W KD    won by N
                   7. N QD    E 2H    S AD    W TH    won by S
                   8. S 3H    W QH    N 5H    E 4H    won by W
                   9. W AH    N 6H    E 7H    S 8H    won by W
                  10. W 3S    N 6S    E 7S    S 2S    won by E
                  11. E KH    S 4S    W 5S    N 9H    won by W
                  12. W 9S    N KS    E 8S    S QS    won by N
                  13. N JH    E JS    S AS    W TS    won by S
                  Tricks: S 2, W 3, N 5, E 3
                  NS: +61 (contract +60, overtricks +1); score 61, bags 1
                  EW: +60 (contract +60); score 60, bags 0

                NS 61, EW 60. NS win: the last hand was played.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Sealed'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/StorageUnavailable'
  /v1/games/{game_id}/replay/text:
    get:
      tags: [replays]
      operationId: getReplayText
      summary: Fetch a game's replay as text
      description: This is the same as `?format=text`, for clients that expect one kind of answer from each route.
      security:
      - seatToken: []
      - {}
      - seatToken: []
        serviceKey: []
      - serviceKey: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            text/plain:
              schema:
                type: string
              example: |
                Spades game m4qz7xw2c6hkr5tnb3vje2ya
                House rules: max_hands 1
                North  regular CPU
                East   regular CPU
                South  human "Ada"
                West   regular CPU

                Hand 1, dealt by East
                  N: KS 6S JH 9H 6H 5H QD JD AC KC QC TC 3C
                  E: JS 8S 7S KH 7H 4H 2H TD 8D 5D 3D JC 6C
                  S: AS QS 4S 2S 8H 3H AD 7D 6D 4D 9C 7C 4C
                  W: TS 9S 5S 3S AH QH TH KD 9D 2D 8C 5C 2C
                  Bids: S 3, W 3, N 3, E 3
                   1. S 4C    W 2C    N 3C    E 6C    won by E
                   2. E JC    S 7C    W 5C    N TC    won by E
                   3. E 3D    S 4D    W 2D    N JD    won by N
                   4. N QC    E 5D    S 9C    W 8C    won by N
                   5. N KC    E 8D    S 6D    W 9D    won by N
                   6. N AC    E TD    S 7D    W KD    won by N
                   7. N QD    E 2H    S AD    W TH    won by S
                   8. S 3H    W QH    N 5H    E 4H    won by W
                   9. W AH    N 6H    E 7H    S 8H    won by W
                  10. W 3S    N 6S    E 7S    S 2S    won by E
                  11. E KH    S 4S    W 5S    N 9H    won by W
                  12. W 9S    N KS    E 8S    S QS    won by N
                  13. N JH    E JS    S AS    W TS    won by S
                  Tricks: S 2, W 3, N 5, E 3
                  NS: +61 (contract +60, overtricks +1); score 61, bags 1
                  EW: +60 (contract +60); score 60, bags 0

                NS 61, EW 60. NS win: the last hand was played.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Sealed'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/StorageUnavailable'
  /v1/games/{game_id}/replay/hands/{hand_number}:
    get:
      tags: [replays]
      operationId: getReplayStep
      summary: See a finished hand, counted from 1, as it stood after some of its actions
      security:
      - seatToken: []
      - {}
      - seatToken: []
        serviceKey: []
      - serviceKey: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      - name: hand_number
        in: path
        required: true
        example: 1
        schema:
          type: integer
      - name: step
        in: query
        required: false
        description: 'How many actions have been made: the looks and bids, any passes, then 52 cards. Default: `0`.'
        schema:
          type: integer
          minimum: 0
          maximum: 76
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/State'
              example:
                position:
                  dealer: E
                  hands:
                    'N': [KS, 6S, JH, 9H, 6H, 5H, QD, JD, AC, KC, QC, TC]
                    E: [JS, 8S, 7S, KH, 7H, 4H, 2H, TD, 8D, 5D, 3D]
                    S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 9C, 7C]
                    W: [TS, 9S, 5S, 3S, AH, QH, TH, KD, 9D, 2D, 8C, 5C]
                  bids:
                    'N': 3
                    E: 3
                    S: 3
                    W: 3
                  plays: [4C, 2C, 3C, 6C, JC]
                  scores:
                    NS: 0
                    EW: 0
                  bags:
                    NS: 0
                    EW: 0
                  hand_number: 1
                  rules:
                    target_score: 500
                    losing_score: null
                    max_hands: 100
                    nil_allowed: true
                    nil_value: 100
                    failed_nil_tricks: bags
                    bag_limit: 10
                    bag_penalty: 100
                    bag_overflow: carry
                    spade_lead: after_trump
                    min_team_bid: 0
                    max_team_bid: null
                    deck: standard
                    bidding: standard
                    blind_nil: false
                    blind_nil_value: 200
                    blind_nil_behind: 100
                    blind_nil_pass: 2
                    nil_pass: 0
                    set_score: minus_bid
                    ten_for_200: false
                    bag_value: 1
                    first_hand_bids_itself: false
                    boston_wins: false
                    partners: true
                phase: playing
                turn: S
                legal_actions:
                - type: play
                  card: 9C
                - type: play
                  card: 7C
                trick:
                  leader: E
                  cards:
                    E: JC
                  winner: E
                last_trick:
                  leader: S
                  cards:
                    S: 4C
                    W: 2C
                    'N': 3C
                    E: 6C
                  winner: E
                tricks_won:
                  'N': 0
                  E: 1
                  S: 0
                  W: 0
                spades_broken: false
                winner: null
                end_reason: null
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Sealed'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/StorageUnavailable'
  /v1/games/{game_id}/events:
    get:
      tags: [events]
      operationId: getEvents
      summary: Fetch a game's events, waiting for the next if asked to
      security:
      - seatToken: []
      - {}
      - seatToken: []
        serviceKey: []
      - serviceKey: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      - name: after
        in: query
        required: false
        description: 'The last `seq` that the client has. Default: `0`.'
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740991
      - name: wait
        in: query
        required: false
        description: 'Seconds to wait if there are no events yet. Default: `0`.'
        schema:
          type: number
          minimum: 0
          maximum: 30
      - name: limit
        in: query
        required: false
        description: 'Default: `1000`.'
        schema:
          type: integer
          minimum: 1
          maximum: 1000
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventPage'
              example:
                events:
                - seq: 1
                  at: '2026-01-01T12:00:00.000Z'
                  type: dealt
                  hand_number: 1
                  dealer: E
                  hands:
                    S: [AS, QS, 4S, 2S, 8H, 3H, AD, 7D, 6D, 4D, 9C, 7C, 4C]
                - seq: 2
                  at: '2026-01-01T12:00:00.000Z'
                  type: bid
                  seat: S
                  bid: 3
                - seq: 3
                  at: '2026-01-01T12:00:00.000Z'
                  type: bid
                  seat: W
                  bid: 3
                next_after: 3
                has_more: false
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Sealed'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/games/{game_id}/stream:
    get:
      tags: [events]
      operationId: streamEvents
      summary: Follow a game as Server-Sent Events
      description: |-
        Each message's `data` is one GameEvent, and its `id` is that event's `seq`. A comment is sent after 15 quiet
        seconds. The stream ends when no event can follow: after `rematch`, once the game is abandoned, or after
        `game_over` if no rematch is possible. Reconnecting after that gives 204, which stops an EventSource.
        It also ends if the game is deleted or the token is revoked.
      security:
      - seatToken: []
      - {}
      - seatToken: []
        serviceKey: []
      - serviceKey: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      - name: after
        in: query
        required: false
        description: 'The last `seq` that the client has. `Last-Event-ID` overrides it. Default: `0`.'
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740991
      - name: token
        in: query
        required: false
        description: The seat's token, for clients such as EventSource that cannot send headers.
        schema:
          type: string
          minLength: 1
          maxLength: 100
      - name: Last-Event-ID
        in: header
        description: The last `seq` that the client has. EventSource sends it when it reconnects.
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            text/event-stream:
              schema:
                anyOf:
                - $ref: '#/components/schemas/StreamMessage'
                - type: string
              example: |+
                id: 2
                data: {"seq":2,"at":"2026-01-01T12:00:00.000Z","type":"bid","seat":"S","bid":3}

                id: 3
                data: {"seq":3,"at":"2026-01-01T12:00:00.000Z","type":"bid","seat":"W","bid":3}

        '204':
          description: No event can follow, and the client has them all.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Sealed'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/games/{game_id}/review:
    post:
      tags: [analysis]
      operationId: startReview
      summary: Start the review of a game that is finished or abandoned
      description: |-
        Sharp grades each move that a person chose, on what that seat could see. A game has one review: asking
        again gives the same one, or resumes it if it failed.
      security:
      - seatToken: []
      - {}
      - seatToken: []
        serviceKey: []
      - serviceKey: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      responses:
        '202':
          description: Success.
          headers:
            Location:
              description: The path to poll.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
              example:
                status: queued
                progress: 0.0
                result: null
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Sealed'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/GameNotFinished'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
    get:
      tags: [analysis]
      operationId: getReview
      summary: Fetch a review's progress, or its grades
      description: The answer is 404 until the review has been started.
      security:
      - seatToken: []
      - {}
      - seatToken: []
        serviceKey: []
      - serviceKey: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
              example:
                status: finished
                progress: 1.0
                result:
                  bot:
                    level: sharp
                    version: 3f9a1c0b7d2e
                  moves:
                  - hand_number: 1
                    step: 9
                    seat: S
                    action:
                      type: play
                      card: 9C
                    best:
                      type: play
                      card: 7C
                    cost: 14.2
                    cost_error: 1.6
                    grade: mistake
                    reason:
                      code: cannot_win
                      text: Let this trick go, since you cannot beat JC. 7C is your lowest club.
                    points_lost: 13.5
                    win_probability_lost: 0.027
                    why:
                      code: make_contract
                      text: The aim is to make your contract. With 7C, your team makes its contract in 81% of deals, against
                        69% with 9C.
                  players:
                    S:
                      grades:
                        best: 0
                        fine: 0
                        inaccuracy: 0
                        mistake: 1
                        blunder: 0
                      total_cost: 14.2
                      costliest:
                      - hand_number: 1
                        step: 9
                        seat: S
                        action:
                          type: play
                          card: 9C
                        best:
                          type: play
                          card: 7C
                        cost: 14.2
                        cost_error: 1.6
                        grade: mistake
                        reason:
                          code: cannot_win
                          text: Let this trick go, since you cannot beat JC. 7C is your lowest club.
                        points_lost: 13.5
                        win_probability_lost: 0.027
                        why:
                          code: make_contract
                          text: The aim is to make your contract. With 7C, your team makes its contract in 81% of deals, against
                            69% with 9C.
                  win_probability:
                  - hand_number: 1
                    trick: 1
                    step: 8
                    probabilities:
                      NS: 0.52
                      EW: 0.48
                    probability: 0.52
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Sealed'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/GameNotFinished'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/StorageUnavailable'
  /v1/simulations:
    post:
      tags: [analysis]
      operationId: startSimulation
      summary: Start many games between CPU levels
      description: The result depends on the seed, and not on how many workers share the games.
      security:
      - {}
      - serviceKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSimulationRequest'
            example:
              teams:
                NS: regular
                EW: casual
              games: 100
              seed: 1
      responses:
        '202':
          description: Success.
          headers:
            Location:
              description: The path to poll.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Simulation'
              example:
                id: m4qz7xw2c6hkr5tnb3vje2ya
                teams:
                  NS: regular
                  EW: casual
                games: 100
                seed: 1
                rules:
                  target_score: 500
                  losing_score: null
                  max_hands: 100
                  nil_allowed: true
                  nil_value: 100
                  failed_nil_tricks: bags
                  bag_limit: 10
                  bag_penalty: 100
                  bag_overflow: carry
                  spade_lead: after_trump
                  min_team_bid: 0
                  max_team_bid: null
                  deck: standard
                  bidding: standard
                  blind_nil: false
                  blind_nil_value: 200
                  blind_nil_behind: 100
                  blind_nil_pass: 2
                  nil_pass: 0
                  set_score: minus_bid
                  ten_for_200: false
                  bag_value: 1
                  first_hand_bids_itself: false
                  boston_wins: false
                  partners: true
                status: queued
                progress: 0.0
                result: null
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/simulations/{simulation_id}:
    get:
      tags: [analysis]
      operationId: getSimulation
      summary: Fetch a simulation's progress, or its result
      description: It is kept for seven days after it ends.
      parameters:
      - name: simulation_id
        in: path
        required: true
        example: b6tx3kq7nd2wye5hra4cjz3m
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Simulation'
              example:
                id: m4qz7xw2c6hkr5tnb3vje2ya
                teams:
                  NS: regular
                  EW: casual
                games: 100
                seed: 1
                rules:
                  target_score: 500
                  losing_score: null
                  max_hands: 100
                  nil_allowed: true
                  nil_value: 100
                  failed_nil_tricks: bags
                  bag_limit: 10
                  bag_penalty: 100
                  bag_overflow: carry
                  spade_lead: after_trump
                  min_team_bid: 0
                  max_team_bid: null
                  deck: standard
                  bidding: standard
                  blind_nil: false
                  blind_nil_value: 200
                  blind_nil_behind: 100
                  blind_nil_pass: 2
                  nil_pass: 0
                  set_score: minus_bid
                  ten_for_200: false
                  bag_value: 1
                  first_hand_bids_itself: false
                  boston_wins: false
                  partners: true
                status: finished
                progress: 1.0
                result:
                  games: 100
                  draws: 0
                  hands: 900
                  teams:
                    NS:
                      bot:
                        level: regular
                        version: '3'
                      wins: 80
                      win_rate: 0.8
                      win_rate_interval:
                        low: 0.7112
                        high: 0.8666
                      points_per_hand: 57.0
                      contract_made_rate: 0.9419
                      nil_bid_rate: 0.0972
                      nil_made_rate: 0.88
                      bags_per_hand: 1.3333
                    EW:
                      bot:
                        level: casual
                        version: '3'
                      wins: 20
                      win_rate: 0.2
                      win_rate_interval:
                        low: 0.1334
                        high: 0.2888
                      points_per_hand: 41.0
                      contract_made_rate: 0.8456
                      nil_bid_rate: 0.1072
                      nil_made_rate: 0.7047
                      bags_per_hand: 1.0333
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/StorageUnavailable'
    delete:
      tags: [analysis]
      operationId: cancelSimulation
      summary: Cancel a simulation
      description: One that has already ended stays as it is.
      parameters:
      - name: simulation_id
        in: path
        required: true
        example: b6tx3kq7nd2wye5hra4cjz3m
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Simulation'
              example:
                id: m4qz7xw2c6hkr5tnb3vje2ya
                teams:
                  NS: regular
                  EW: casual
                games: 100
                seed: 1
                rules:
                  target_score: 500
                  losing_score: null
                  max_hands: 100
                  nil_allowed: true
                  nil_value: 100
                  failed_nil_tricks: bags
                  bag_limit: 10
                  bag_penalty: 100
                  bag_overflow: carry
                  spade_lead: after_trump
                  min_team_bid: 0
                  max_team_bid: null
                  deck: standard
                  bidding: standard
                  blind_nil: false
                  blind_nil_value: 200
                  blind_nil_behind: 100
                  blind_nil_pass: 2
                  nil_pass: 0
                  set_score: minus_bid
                  ten_for_200: false
                  bag_value: 1
                  first_hand_bids_itself: false
                  boston_wins: false
                  partners: true
                status: cancelled
                progress: 0.4
                result: null
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/StorageUnavailable'
  /v1/tickets:
    post:
      tags: [tickets]
      operationId: createTicket
      summary: Ask for a table
      description: |-
        The ticket may be `matched` at once. Its table has no hints and no undo, and nobody's first clock runs out
        in its first 30 seconds. A new ticket for a `player` cancels the one that they have waiting.
      security:
      - {}
      - serviceKey: []
      parameters:
      - name: Idempotency-Key
        in: header
        description: A random value, such as a UUID. For a day, a repeat gives the same ticket.
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTicketRequest'
            example:
              name: Ada
              bots_after: null
      responses:
        '201':
          description: Success.
          headers:
            Location:
              description: The path of the new ticket.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewTicket'
              example:
                id: t5hw2nq6zk3cxb7rd4vjy2ma
                status: waiting
                game_id: null
                seat: null
                token: d7fk2sp5wq3zxa6mhu4c7rbe
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Problem422'
          description: |-
            - `invalid_request`: A field is missing, unknown or wrong, or the action does not fit the phase.
            - `idempotency_key_reused`: The Idempotency-Key came earlier with another body.
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/tickets/{ticket_id}:
    get:
      tags: [tickets]
      operationId: getTicket
      summary: See whether a ticket has a seat, waiting for one if asked to
      description: |-
        It needs the ticket's token or its app's key. A ticket expires when nobody has asked about it for 30 seconds,
        or for 10 minutes if it is an app's.
      security:
      - seatToken: []
      - {}
      - seatToken: []
        serviceKey: []
      - serviceKey: []
      parameters:
      - name: ticket_id
        in: path
        required: true
        example: t5hw2nq6zk3cxb7rd4vjy2ma
        schema:
          type: string
      - name: wait
        in: query
        required: false
        description: 'Holds the answer for up to this many seconds while it is `waiting`. Default: `0`.'
        schema:
          type: number
          minimum: 0
          maximum: 30
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
              example:
                id: t5hw2nq6zk3cxb7rd4vjy2ma
                status: matched
                game_id: m4qz7xw2c6hkr5tnb3vje2ya
                seat: S
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
    delete:
      tags: [tickets]
      operationId: cancelTicket
      summary: Cancel a ticket
      description: It needs the ticket's token or its app's key. A ticket that has been matched keeps its seat.
      security:
      - seatToken: []
      - {}
      - seatToken: []
        serviceKey: []
      - serviceKey: []
      parameters:
      - name: ticket_id
        in: path
        required: true
        example: t5hw2nq6zk3cxb7rd4vjy2ma
        schema:
          type: string
      responses:
        '204':
          description: The ticket will not be matched.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/GameStarted'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/app/games:
    get:
      tags: [apps]
      operationId: listAppGames
      summary: List the app's games, most recently changed first
      security:
      - serviceKey: []
      parameters:
      - name: player
        in: query
        required: false
        description: Only the games in which this player has a seat, or which they quit.
        schema:
          type: string
          minLength: 1
          maxLength: 128
      - name: former
        in: query
        required: false
        description: 'With `player`: also every other game that holds their id. Default: `false`.'
        schema:
          type: boolean
      - name: turn
        in: query
        required: false
        description: Only the games in which this player is to move.
        schema:
          type: string
          minLength: 1
          maxLength: 128
      - name: status
        in: query
        required: false
        description: Every status if left out.
        schema:
          $ref: '#/components/schemas/GameStatus'
      - name: updated_since
        in: query
        required: false
        description: Only the games that changed at this time or later. Pass an earlier `as_of`.
        schema:
          type: string
          format: date-time
      - name: limit
        in: query
        required: false
        description: 'Default: `20`.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before, which had the same filters.
        schema:
          type: string
          minLength: 1
          maxLength: 100
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AppGameList'
              example:
                games:
                - id: m4qz7xw2c6hkr5tnb3vje2ya
                  status: active
                  version: 1
                  turn: S
                  deadline: null
                  scores:
                    NS: 0
                    EW: 0
                  winner: null
                  end_reason: null
                  updated_at: '2026-01-01T12:00:00.000Z'
                  previous_id: null
                  pool: null
                  contest: null
                  players:
                    S: user-17
                  metadata:
                    challenge: '2026-01-01'
                next_cursor: null
                as_of: '2026-01-01T12:00:00.000Z'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/StorageUnavailable'
  /v1/app/replays:
    get:
      tags: [apps]
      operationId: streamAppReplays
      summary: Download the replays of the app's games, as JSON Lines
      description: Each line is a replay, with its game's `players` and `metadata`. It counts as one of the app's open streams.
      security:
      - serviceKey: []
      parameters:
      - name: player
        in: query
        required: false
        description: Only the games in which this player has a seat, or which they quit.
        schema:
          type: string
          minLength: 1
          maxLength: 128
      - name: former
        in: query
        required: false
        description: 'With `player`: also every other game that holds their id. Default: `false`.'
        schema:
          type: boolean
      - name: turn
        in: query
        required: false
        description: Only the games in which this player is to move.
        schema:
          type: string
          minLength: 1
          maxLength: 128
      - name: status
        in: query
        required: false
        description: Every status if left out.
        schema:
          $ref: '#/components/schemas/GameStatus'
      - name: updated_since
        in: query
        required: false
        description: Only the games that changed at this time or later. Pass an earlier `as_of`.
        schema:
          type: string
          format: date-time
      responses:
        '200':
          description: Success.
          content:
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"format":"spades-replay","format_version":1,"id":"m4qz7xw2c6hkr5tnb3vje2ya","rules":{"target_score":500,"losing_score":null,"max_hands":1,"nil_allowed":true,"nil_value":100,"failed_nil_tricks":"bags","bag_limit":10,"bag_penalty":100,"bag_overflow":"carry","spade_lead":"after_trump","min_team_bid":0,"max_team_bid":null,"deck":"standard","bidding":"standard","blind_nil":false,"blind_nil_value":200,"blind_nil_behind":100,"blind_nil_pass":2,"nil_pass":0,"set_score":"minus_bid","ten_for_200":false,"bag_value":1,"first_hand_bids_itself":false,"boston_wins":false,"partners":true},"seats":{"N":{"kind":"cpu","name":null,"level":"regular"},"E":{"kind":"cpu","name":null,"level":"regular"},"S":{"kind":"human","name":"Ada","level":null},"W":{"kind":"cpu","name":null,"level":"regular"}},"deal_commitment":null,"hands":[{"dealer":"E","deal":{"N":["KS","6S","JH","9H","6H","5H","QD","JD","AC","KC","QC","TC","3C"],"E":["JS","8S","7S","KH","7H","4H","2H","TD","8D","5D","3D","JC","6C"],"S":["AS","QS","4S","2S","8H","3H","AD","7D","6D","4D","9C","7C","4C"],"W":["TS","9S","5S","3S","AH","QH","TH","KD","9D","2D","8C","5C","2C"]},"secret":null,"cuts":{},"bids":{"N":3,"E":3,"S":3,"W":3},"plays":["4C","2C","3C","6C","JC","7C","5C","TC","3D","4D","2D","JD","QC","5D","9C","8C","KC","8D","6D","9D","AC","TD","7D","KD","QD","2H","AD","TH","3H","QH","5H","4H","AH","6H","7H","8H","3S","6S","7S","2S","KH","4S","5S","9H","9S","KS","8S","QS","JH","JS","AS","TS"],"tricks":{"N":5,"E":3,"S":2,"W":3},"marks":[],"result":{"NS":{"contract":60,"nil":0,"overtricks":1,"bag_penalty":0,"total":61,"score":61,"bags":1},"EW":{"contract":60,"nil":0,"overtricks":0,"bag_penalty":0,"total":60,"score":60,"bags":0}}}],"scores":{"NS":61,"EW":60},"winner":"NS","end_reason":"max_hands","players":{},"metadata":{}}
            text/plain:
              schema:
                type: string
              example: |
                {"format":"spades-replay","format_version":1,"id":"m4qz7xw2c6hkr5tnb3vje2ya","rules":{"target_score":500,"losing_score":null,"max_hands":1,"nil_allowed":true,"nil_value":100,"failed_nil_tricks":"bags","bag_limit":10,"bag_penalty":100,"bag_overflow":"carry","spade_lead":"after_trump","min_team_bid":0,"max_team_bid":null,"deck":"standard","bidding":"standard","blind_nil":false,"blind_nil_value":200,"blind_nil_behind":100,"blind_nil_pass":2,"nil_pass":0,"set_score":"minus_bid","ten_for_200":false,"bag_value":1,"first_hand_bids_itself":false,"boston_wins":false,"partners":true},"seats":{"N":{"kind":"cpu","name":null,"level":"regular"},"E":{"kind":"cpu","name":null,"level":"regular"},"S":{"kind":"human","name":"Ada","level":null},"W":{"kind":"cpu","name":null,"level":"regular"}},"deal_commitment":null,"hands":[{"dealer":"E","deal":{"N":["KS","6S","JH","9H","6H","5H","QD","JD","AC","KC","QC","TC","3C"],"E":["JS","8S","7S","KH","7H","4H","2H","TD","8D","5D","3D","JC","6C"],"S":["AS","QS","4S","2S","8H","3H","AD","7D","6D","4D","9C","7C","4C"],"W":["TS","9S","5S","3S","AH","QH","TH","KD","9D","2D","8C","5C","2C"]},"secret":null,"cuts":{},"bids":{"N":3,"E":3,"S":3,"W":3},"plays":["4C","2C","3C","6C","JC","7C","5C","TC","3D","4D","2D","JD","QC","5D","9C","8C","KC","8D","6D","9D","AC","TD","7D","KD","QD","2H","AD","TH","3H","QH","5H","4H","AH","6H","7H","8H","3S","6S","7S","2S","KH","4S","5S","9H","9S","KS","8S","QS","JH","JS","AS","TS"],"tricks":{"N":5,"E":3,"S":2,"W":3},"marks":[],"result":{"NS":{"contract":60,"nil":0,"overtricks":1,"bag_penalty":0,"total":61,"score":61,"bags":1},"EW":{"contract":60,"nil":0,"overtricks":0,"bag_penalty":0,"total":60,"score":60,"bags":0}}}],"scores":{"NS":61,"EW":60},"winner":"NS","end_reason":"max_hands","players":{},"metadata":{}}
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/StorageUnavailable'
  /v1/app/players/{player}:
    get:
      tags: [apps]
      operationId: getPlayerResults
      summary: See a player's results over their games that are over
      description: An id that no game has gives 0 games.
      security:
      - serviceKey: []
      parameters:
      - name: player
        in: path
        required: true
        example: user-17
        schema:
          type: string
      - name: pool
        in: query
        required: false
        description: Only the games that were rated in this pool.
        schema:
          type: string
          minLength: 1
          maxLength: 128
      - name: since
        in: query
        required: false
        description: Only the games that ended at this time or later.
        schema:
          type: string
          format: date-time
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerResults'
              example:
                games: 12
                wins: 7
                quits: 1
                hands: 104
                win_rate: 0.5833
                win_rate_interval:
                  low: 0.3195
                  high: 0.8067
                points_per_hand: 47.0192
                contract_made_rate: 0.875
                nil_bid_rate: 0.0673
                nil_made_rate: 0.7857
                bags_per_hand: 0.8462
                own:
                  hands: 104
                  mean_bid: 3.0577
                  mean_tricks: 3.2788
                  nil_bid_rate: 0.0769
                  nil_made_rate: 0.75
                  mean_spades: 3.2692
                  mean_aces: 0.9712
                ratings:
                  ranked:
                    rank: 1
                    rating: 1688
                    deviation: 131
                    games: 12
                    wins: 9
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/StorageUnavailable'
    delete:
      tags: [apps]
      operationId: erasePlayer
      summary: Erase a player's id and names from every game
      description: The games stay, and still replay. Their open streams end. After a timeout or a 503, send the request again.
      security:
      - serviceKey: []
      parameters:
      - name: player
        in: path
        required: true
        example: user-17
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Erased'
              example:
                games: 12
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/games/{game_id}/seats/{seat}/token:
    post:
      tags: [apps]
      operationId: renewSeatToken
      summary: Get a new token for a person's seat
      description: The old token stops working, in the game's rematches too, and its streams end.
      security:
      - serviceKey: []
      parameters:
      - name: game_id
        in: path
        required: true
        example: m4qz7xw2c6hkr5tnb3vje2ya
        schema:
          type: string
      - name: seat
        in: path
        required: true
        example: 'N'
        schema:
          type: string
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SeatToken'
              example:
                token: d7fk2sp5wq3zxa6mhu4c7rbe
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/app/pools/{pool}/players:
    get:
      tags: [pools]
      operationId: listPoolPlayers
      summary: See a pool's leaderboard, best first
      description: A player joins it when their first rated game is over. A pool that has had none is empty.
      security:
      - serviceKey: []
      parameters:
      - name: pool
        in: path
        required: true
        example: ranked
        schema:
          type: string
      - name: limit
        in: query
        required: false
        description: 'Default: `20`.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        description: 'The `next_cursor` of the page before. Default: `null`.'
        schema:
          type: string
          minLength: 1
          maxLength: 700
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Leaderboard'
              example:
                players:
                - player: user-17
                  rank: 1
                  rating: 1688
                  deviation: 131
                  games: 12
                  wins: 9
                next_cursor: null
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/StorageUnavailable'
  /v1/app/contests:
    post:
      tags: [contests]
      operationId: createContest
      summary: Create a contest
      description: |-
        The service draws the deals, and no route gives them before they are played. Until the close, its games can be
        seen only with one of their tokens or the app's key.
      security:
      - serviceKey: []
      parameters:
      - name: Idempotency-Key
        in: header
        description: A random value, such as a UUID. For a day, repeating it gives the same contest.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewContestRequest'
            example:
              hands: 8
              closes_at: '2100-01-01T00:00:00Z'
      responses:
        '201':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contest'
              example:
                id: c3nv6ra2xk7tqe4wzb5hdy2j
                hands: 8
                closes_at: '2026-01-02T00:00:00.000Z'
                rules:
                  target_score: 500
                  losing_score: null
                  max_hands: 8
                  nil_allowed: true
                  nil_value: 100
                  failed_nil_tricks: bags
                  bag_limit: 10
                  bag_penalty: 100
                  bag_overflow: carry
                  spade_lead: after_trump
                  min_team_bid: 0
                  max_team_bid: null
                  deck: standard
                  bidding: standard
                  blind_nil: false
                  blind_nil_value: 200
                  blind_nil_behind: 100
                  blind_nil_pass: 2
                  nil_pass: 0
                  set_score: minus_bid
                  ten_for_200: false
                  bag_value: 1
                  first_hand_bids_itself: false
                  boston_wins: false
                  partners: true
                level: regular
                metadata: {}
                deal_commitment: 66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925
        '400':
          $ref: '#/components/responses/MalformedJson'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Problem422'
          description: |-
            - `invalid_request`: A field is missing, unknown or wrong, or the action does not fit the phase.
            - `idempotency_key_reused`: The Idempotency-Key came earlier with another body.
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/Problem503'
          description: |-
            - `overloaded`: Too much work is waiting, or storage is at its ceiling.
            - `storage_unavailable`: Redis, the archive or the workers are not available.
  /v1/app/contests/{contest_id}/standings:
    get:
      tags: [contests]
      operationId: getContestStandings
      summary: List a contest's standings, best first
      description: |-
        There is a row for each side with a person whose game is over. Every row can change as further entries end, so
        pages that are read before the close can overlap.
      security:
      - serviceKey: []
      parameters:
      - name: contest_id
        in: path
        required: true
        example: c3nv6ra2xk7tqe4wzb5hdy2j
        schema:
          type: string
      - name: limit
        in: query
        required: false
        description: 'Default: `100`.'
        schema:
          type: integer
          minimum: 1
          maximum: 1000
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 9
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Standings'
              example:
                standings:
                - rank: 1
                  game_id: m4qz7xw2c6hkr5tnb3vje2ya
                  side: NS
                  players:
                    S: user-17
                  points: 143
                  matchpoints: 68.75
                next_cursor: null
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/InvalidRequest'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/StorageUnavailable'
  /healthz:
    get:
      tags: [operations]
      operationId: checkHealth
      summary: Check that the process answers
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                status: ok
        '500':
          $ref: '#/components/responses/InternalError'
  /readyz:
    get:
      tags: [operations]
      operationId: checkReadiness
      summary: Check that Redis is fit for use and a worker is ready
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                status: ok
        '500':
          $ref: '#/components/responses/InternalError'
        '503':
          $ref: '#/components/responses/StorageUnavailable'
  /metrics:
    get:
      tags: [operations]
      operationId: getMetrics
      summary: Read the Prometheus metrics
      responses:
        '200':
          description: Success.
          content:
            text/plain:
              schema:
                type: string
              example: |
                spades_requests_total{method="POST",route="/v1/deal",status="200"} 12.0
        '500':
          $ref: '#/components/responses/InternalError'
webhooks:
  game.turn:
    post:
      operationId: onGameTurn
      tags: [apps]
      summary: A person is to move
      parameters:
      - name: webhook-id
        in: header
        required: true
        description: The same each time that this webhook is tried. Drop repeats by it.
        schema:
          type: string
      - name: webhook-timestamp
        in: header
        required: true
        description: When this try was sent, in seconds since 1970.
        schema:
          type: string
      - name: webhook-signature
        in: header
        required: true
        description: As Standard Webhooks lays down, with the app's `webhook_secret`.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Webhook'
      responses:
        2XX:
          description: Delivered. After any other answer, or none, it is tried again.
  game.finished:
    post:
      operationId: onGameFinished
      tags: [apps]
      summary: A game has ended, by its rules or by resignation
      parameters:
      - name: webhook-id
        in: header
        required: true
        description: The same each time that this webhook is tried. Drop repeats by it.
        schema:
          type: string
      - name: webhook-timestamp
        in: header
        required: true
        description: When this try was sent, in seconds since 1970.
        schema:
          type: string
      - name: webhook-signature
        in: header
        required: true
        description: As Standard Webhooks lays down, with the app's `webhook_secret`.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Webhook'
      responses:
        2XX:
          description: Delivered. After any other answer, or none, it is tried again.
  game.abandoned:
    post:
      operationId: onGameAbandoned
      tags: [apps]
      summary: A game has been given up unfinished
      parameters:
      - name: webhook-id
        in: header
        required: true
        description: The same each time that this webhook is tried. Drop repeats by it.
        schema:
          type: string
      - name: webhook-timestamp
        in: header
        required: true
        description: When this try was sent, in seconds since 1970.
        schema:
          type: string
      - name: webhook-signature
        in: header
        required: true
        description: As Standard Webhooks lays down, with the app's `webhook_secret`.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Webhook'
      responses:
        2XX:
          description: Delivered. After any other answer, or none, it is tried again.
  ticket.matched:
    post:
      operationId: onTicketMatched
      tags: [apps]
      summary: A ticket has a seat
      parameters:
      - name: webhook-id
        in: header
        required: true
        description: The same each time that this webhook is tried. Drop repeats by it.
        schema:
          type: string
      - name: webhook-timestamp
        in: header
        required: true
        description: When this try was sent, in seconds since 1970.
        schema:
          type: string
      - name: webhook-signature
        in: header
        required: true
        description: As Standard Webhooks lays down, with the app's `webhook_secret`.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TicketWebhook'
      responses:
        2XX:
          description: Delivered. After any other answer, or none, it is tried again.
components:
  schemas:
    PresetName:
      type: string
      enum: [classic, blind_nil, jokers, whiz, mirror, suicide, cutthroat]
    RulesInput:
      type: object
      properties:
        preset:
          $ref: '#/components/schemas/PresetName'
          description: The rules to start from. Any other options are laid over them.
        target_score:
          type: integer
          minimum: 50
          maximum: 5000
          description: 'The game ends once a side has this score. Default: `500`.'
        losing_score:
          type: [integer, 'null']
          minimum: -5000
          maximum: -1
          description: 'The game ends once a side has fallen to this score. Null: no losing score. Default: `null`.'
        max_hands:
          type: integer
          minimum: 1
          maximum: 200
          description: 'The game ends after this many hands. Default: `100`.'
        nil_allowed:
          type: boolean
          description: 'Without Nil, the lowest bid is 1. Default: `true`.'
        nil_value:
          type: integer
          minimum: 1
          maximum: 500
          description: 'The points won or lost by a Nil. Default: `100`.'
        failed_nil_tricks:
          type: string
          enum: [bags, contract, ignored]
          description: 'What the tricks of a Nil bidder count toward. Default: `"bags"`.'
        bag_limit:
          type: [integer, 'null']
          minimum: 2
          maximum: 20
          description: 'How many bags bring the penalty. Null: no penalty. Default: `10`.'
        bag_penalty:
          type: integer
          minimum: 1
          maximum: 500
          description: 'The points lost on reaching the bag limit. Default: `100`.'
        bag_overflow:
          type: string
          enum: [carry, reset]
          description: 'Whether bags past the limit start the next count. Default: `"carry"`.'
        spade_lead:
          type: string
          enum: [after_trump, after_any_spade, any_time]
          description: 'When a spade may be led from a hand with other suits. Default: `"after_trump"`.'
        min_team_bid:
          type: integer
          minimum: 0
          maximum: 7
          description: 'The least that two partners may bid together. Default: `0`.'
        max_team_bid:
          type: [integer, 'null']
          minimum: 7
          maximum: 13
          description: 'The most that two partners may bid together. Null: no limit. Default: `null`.'
        deck:
          type: string
          enum: [standard, jokers, jokers_deuce, jokers_deuces, jokers_deuces_diamond, jokers_ace]
          description: 'Jokers, and any promoted deuces, are spades that beat the ace. Default: `"standard"`.'
        bidding:
          type: string
          enum: [standard, whiz, mirror, suicide]
          description: 'Which bids a player may choose from. Default: `"standard"`.'
        blind_nil:
          type: boolean
          description: 'A side that is behind may bid Nil before looking at its cards. Default: `false`.'
        blind_nil_value:
          type: integer
          minimum: 1
          maximum: 1000
          description: 'The points won or lost by a Blind Nil. Default: `200`.'
        blind_nil_behind:
          type: [integer, 'null']
          minimum: 1
          maximum: 1000
          description: 'How many points a side must be behind to bid Blind Nil. Null: at any score. Default: `100`.'
        blind_nil_pass:
          type: integer
          minimum: 0
          maximum: 4
          description: 'How many cards a Blind Nil swaps with its partner. Default: `2`.'
        nil_pass:
          type: integer
          minimum: 0
          maximum: 4
          description: 'How many cards a Nil swaps with its partner. Default: `0`.'
        set_score:
          type: string
          enum: [minus_bid, zero]
          description: 'What a side scores when it takes fewer tricks than it bid. Default: `"minus_bid"`.'
        ten_for_200:
          type: boolean
          description: 'A side''s bid of 10 or more scores 200 if it is made. Default: `false`.'
        bag_value:
          type: integer
          minimum: -1
          maximum: 1
          description: 'The points for each new bag. Bags count toward the limit regardless. Default: `1`.'
        first_hand_bids_itself:
          type: boolean
          description: 'Hand 1 has no bids, and scores 10 a trick. Default: `false`.'
        boston_wins:
          type: boolean
          description: 'A side that takes all 13 tricks wins the game at once. Default: `false`.'
        partners:
          type: boolean
          description: 'Without partners, each of the four plays alone for their own score. Default: `true`.'
      additionalProperties: false
    Seat:
      type: string
      enum: ['N', E, S, W]
    SeatInput:
      anyOf:
      - $ref: '#/components/schemas/Seat'
      - type: string
      description: A seat, also in lower case or by its full name.
    DealRequest:
      type: object
      properties:
        scores:
          type: object
          properties:
            NS:
              type: integer
            EW:
              type: integer
            'N':
              type: integer
            E:
              type: integer
            S:
              type: integer
            W:
              type: integer
          additionalProperties: false
          description: The scores before the hand; 0 where left out.
        bags:
          type: object
          properties:
            NS:
              type: integer
              minimum: 0
            EW:
              type: integer
              minimum: 0
            'N':
              type: integer
              minimum: 0
            E:
              type: integer
              minimum: 0
            S:
              type: integer
              minimum: 0
            W:
              type: integer
              minimum: 0
          additionalProperties: false
          description: The bags before the hand, below `bag_limit`; 0 where left out.
        hand_number:
          type: integer
          minimum: 1
          maximum: 200
          description: 'Default: `1`.'
        rules:
          anyOf:
          - $ref: '#/components/schemas/RulesInput'
          - $ref: '#/components/schemas/PresetName'
        seed:
          type: [integer, 'null']
          minimum: -9223372036854775808
          maximum: 9223372036854775807
          description: With `hand_number`, fixes the cards. Without it, the operating system's randomness shuffles.
        dealer:
          $ref: '#/components/schemas/SeatInput'
          description: North if left out.
      additionalProperties: false
    SideNumbers:
      type: object
      properties:
        NS:
          type: integer
        EW:
          type: integer
        'N':
          type: integer
        E:
          type: integer
        S:
          type: integer
        W:
          type: integer
      additionalProperties: false
      description: Has `NS` and `EW` with partners, and `N`, `E`, `S` and `W` without.
    Rules:
      type: object
      properties:
        target_score:
          type: integer
          minimum: 50
          maximum: 5000
          description: The game ends once a side has this score.
        losing_score:
          type: [integer, 'null']
          minimum: -5000
          maximum: -1
          description: 'The game ends once a side has fallen to this score. Null: no losing score.'
        max_hands:
          type: integer
          minimum: 1
          maximum: 200
          description: The game ends after this many hands.
        nil_allowed:
          type: boolean
          description: Without Nil, the lowest bid is 1.
        nil_value:
          type: integer
          minimum: 1
          maximum: 500
          description: The points won or lost by a Nil.
        failed_nil_tricks:
          type: string
          enum: [bags, contract, ignored]
          description: What the tricks of a Nil bidder count toward.
        bag_limit:
          type: [integer, 'null']
          minimum: 2
          maximum: 20
          description: 'How many bags bring the penalty. Null: no penalty.'
        bag_penalty:
          type: integer
          minimum: 1
          maximum: 500
          description: The points lost on reaching the bag limit.
        bag_overflow:
          type: string
          enum: [carry, reset]
          description: Whether bags past the limit start the next count.
        spade_lead:
          type: string
          enum: [after_trump, after_any_spade, any_time]
          description: When a spade may be led from a hand with other suits.
        min_team_bid:
          type: integer
          minimum: 0
          maximum: 7
          description: The least that two partners may bid together.
        max_team_bid:
          type: [integer, 'null']
          minimum: 7
          maximum: 13
          description: 'The most that two partners may bid together. Null: no limit.'
        deck:
          type: string
          enum: [standard, jokers, jokers_deuce, jokers_deuces, jokers_deuces_diamond, jokers_ace]
          description: Jokers, and any promoted deuces, are spades that beat the ace.
        bidding:
          type: string
          enum: [standard, whiz, mirror, suicide]
          description: Which bids a player may choose from.
        blind_nil:
          type: boolean
          description: A side that is behind may bid Nil before looking at its cards.
        blind_nil_value:
          type: integer
          minimum: 1
          maximum: 1000
          description: The points won or lost by a Blind Nil.
        blind_nil_behind:
          type: [integer, 'null']
          minimum: 1
          maximum: 1000
          description: 'How many points a side must be behind to bid Blind Nil. Null: at any score.'
        blind_nil_pass:
          type: integer
          minimum: 0
          maximum: 4
          description: How many cards a Blind Nil swaps with its partner.
        nil_pass:
          type: integer
          minimum: 0
          maximum: 4
          description: How many cards a Nil swaps with its partner.
        set_score:
          type: string
          enum: [minus_bid, zero]
          description: What a side scores when it takes fewer tricks than it bid.
        ten_for_200:
          type: boolean
          description: A side's bid of 10 or more scores 200 if it is made.
        bag_value:
          type: integer
          minimum: -1
          maximum: 1
          description: The points for each new bag. Bags count toward the limit regardless.
        first_hand_bids_itself:
          type: boolean
          description: Hand 1 has no bids, and scores 10 a trick.
        boston_wins:
          type: boolean
          description: A side that takes all 13 tricks wins the game at once.
        partners:
          type: boolean
          description: Without partners, each of the four plays alone for their own score.
      required: [target_score, losing_score, max_hands, nil_allowed, nil_value, failed_nil_tricks, bag_limit, bag_penalty,
        bag_overflow, spade_lead, min_team_bid, max_team_bid, deck, bidding, blind_nil, blind_nil_value, blind_nil_behind,
        blind_nil_pass, nil_pass, set_score, ten_for_200, bag_value, first_hand_bids_itself, boston_wins, partners]
    Card:
      type: string
      enum: [2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, TC, JC, QC, KC, AC, 2D, 3D, 4D, 5D, 6D, 7D, 8D, 9D, TD, JD, QD, KD, AD, 2H, 3H,
        4H, 5H, 6H, 7H, 8H, 9H, TH, JH, QH, KH, AH, 2S, 3S, 4S, 5S, 6S, 7S, 8S, 9S, TS, JS, QS, KS, AS, LJ, BJ]
      description: The rank, then the suit; or a joker.
    Bid:
      type: integer
      minimum: 0
      maximum: 13
      description: 0 is Nil.
    Position:
      type: object
      description: One hand in progress. Send it back as the `position` of a stateless route.
      properties:
        scores:
          $ref: '#/components/schemas/SideNumbers'
          description: The scores before the hand.
        bags:
          $ref: '#/components/schemas/SideNumbers'
          description: The bags before the hand.
        hand_number:
          type: integer
          minimum: 1
          maximum: 200
        rules:
          $ref: '#/components/schemas/Rules'
        dealer:
          $ref: '#/components/schemas/Seat'
        hands:
          type: object
          properties:
            'N':
              type: array
              items:
                $ref: '#/components/schemas/Card'
            E:
              type: array
              items:
                $ref: '#/components/schemas/Card'
            S:
              type: array
              items:
                $ref: '#/components/schemas/Card'
            W:
              type: array
              items:
                $ref: '#/components/schemas/Card'
          additionalProperties: false
          description: The cards still held, for the seats that the caller may see.
        bids:
          type: object
          properties:
            'N':
              $ref: '#/components/schemas/Bid'
            E:
              $ref: '#/components/schemas/Bid'
            S:
              $ref: '#/components/schemas/Bid'
            W:
              $ref: '#/components/schemas/Bid'
          additionalProperties: false
          description: The bids made so far.
        plays:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: Every card played in this hand, in order.
        blind:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
          maxItems: 4
          description: The seats whose Nil is blind. This and the next two are present under variant rules.
        looked:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
          maxItems: 4
          description: The seats that looked at their face-down cards, and so declined Blind Nil.
        passes:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/Card'
            - type: 'null'
          maxItems: 100
          description: The cards passed, in order, with null for one that the caller did not see.
      required: [scores, bags, hand_number, rules, dealer, hands, bids, plays]
    Phase:
      type: string
      enum: [bidding, passing, playing, hand_over, game_over]
    BidAction:
      type: object
      properties:
        type:
          type: string
          enum: [bid]
        bid:
          $ref: '#/components/schemas/Bid'
        blind:
          type: boolean
          description: Present for Blind Nil.
      required: [type, bid]
    PlayAction:
      type: object
      properties:
        type:
          type: string
          enum: [play]
        card:
          $ref: '#/components/schemas/Card'
      required: [type, card]
    LookAction:
      type: object
      description: Turns up cards that were dealt face down, and so declines Blind Nil. The same seat then bids.
      properties:
        type:
          type: string
          enum: [look]
      required: [type]
    PassAction:
      type: object
      description: Gives one card to the mover's partner.
      properties:
        type:
          type: string
          enum: [pass]
        card:
          $ref: '#/components/schemas/Card'
      required: [type, card]
    Action:
      oneOf:
      - $ref: '#/components/schemas/BidAction'
      - $ref: '#/components/schemas/PlayAction'
      - $ref: '#/components/schemas/LookAction'
      - $ref: '#/components/schemas/PassAction'
      discriminator:
        propertyName: type
        mapping:
          bid: '#/components/schemas/BidAction'
          play: '#/components/schemas/PlayAction'
          look: '#/components/schemas/LookAction'
          pass: '#/components/schemas/PassAction'
    Trick:
      type: object
      properties:
        leader:
          $ref: '#/components/schemas/Seat'
        cards:
          type: object
          properties:
            'N':
              $ref: '#/components/schemas/Card'
            E:
              $ref: '#/components/schemas/Card'
            S:
              $ref: '#/components/schemas/Card'
            W:
              $ref: '#/components/schemas/Card'
          additionalProperties: false
          description: The cards played so far.
        winner:
          anyOf:
          - $ref: '#/components/schemas/Seat'
          - type: 'null'
          description: Who took the trick or is taking it so far; null before the lead.
      required: [leader, cards, winner]
    Team:
      type: string
      enum: [NS, EW, 'N', E, S, W]
    EndReason:
      type: string
      enum: [target_score, losing_score, max_hands, boston, resigned]
    ScoreLines:
      type: object
      description: One side's points for a hand, then its running score and bags.
      properties:
        contract:
          type: integer
        nil:
          type: integer
        overtricks:
          type: integer
        bag_penalty:
          type: integer
          maximum: 0
        adjust:
          type: integer
          description: Present where `/v1/score` was given one. It is part of `total`.
        total:
          type: integer
        score:
          type: integer
        bags:
          type: integer
          minimum: 0
      required: [contract, nil, overtricks, bag_penalty, total, score, bags]
    HandResult:
      type: object
      description: Has `NS` and `EW` with partners, and `N`, `E`, `S` and `W` without.
      properties:
        NS:
          $ref: '#/components/schemas/ScoreLines'
        EW:
          $ref: '#/components/schemas/ScoreLines'
        'N':
          $ref: '#/components/schemas/ScoreLines'
        E:
          $ref: '#/components/schemas/ScoreLines'
        S:
          $ref: '#/components/schemas/ScoreLines'
        W:
          $ref: '#/components/schemas/ScoreLines'
    NextDeal:
      type: object
      description: A ready body for `POST /v1/deal`.
      properties:
        scores:
          $ref: '#/components/schemas/SideNumbers'
          description: The scores before the hand.
        bags:
          $ref: '#/components/schemas/SideNumbers'
          description: The bags before the hand.
        hand_number:
          type: integer
          minimum: 1
          maximum: 200
        rules:
          $ref: '#/components/schemas/Rules'
        dealer:
          $ref: '#/components/schemas/Seat'
      required: [scores, bags, hand_number, rules, dealer]
    State:
      type: object
      description: A position, with all that follows from it.
      properties:
        position:
          $ref: '#/components/schemas/Position'
        phase:
          $ref: '#/components/schemas/Phase'
        turn:
          anyOf:
          - $ref: '#/components/schemas/Seat'
          - type: 'null'
          description: Null once the hand is over.
        legal_actions:
          type: [array, 'null']
          items:
            $ref: '#/components/schemas/Action'
          description: Null when they depend on a hand that is not known.
        trick:
          anyOf:
          - $ref: '#/components/schemas/Trick'
          - type: 'null'
          description: The trick in progress; null unless the phase is `playing`.
        last_trick:
          anyOf:
          - $ref: '#/components/schemas/Trick'
          - type: 'null'
          description: The latest finished trick of this hand.
        tricks_won:
          type: object
          properties:
            'N':
              type: integer
              minimum: 0
              maximum: 13
            E:
              type: integer
              minimum: 0
              maximum: 13
            S:
              type: integer
              minimum: 0
              maximum: 13
            W:
              type: integer
              minimum: 0
              maximum: 13
          required: ['N', E, S, W]
          additionalProperties: false
        spades_broken:
          type: boolean
        winner:
          anyOf:
          - $ref: '#/components/schemas/Team'
          - type: 'null'
          description: Null until the game is over, and for a draw.
        end_reason:
          anyOf:
          - $ref: '#/components/schemas/EndReason'
          - type: 'null'
        places:
          type: object
          properties:
            'N':
              type: integer
              minimum: 1
              maximum: 4
            E:
              type: integer
              minimum: 1
              maximum: 4
            S:
              type: integer
              minimum: 1
              maximum: 4
            W:
              type: integer
              minimum: 1
              maximum: 4
          required: ['N', E, S, W]
          additionalProperties: false
          description: In a finished cutthroat game. Equal scores share the better place, and a seat that resigned is last.
        passes_left:
          type: integer
          minimum: 1
          maximum: 4
          description: 'While passing: how many cards the mover has yet to pass.'
        face_down:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
          maxItems: 4
          description: 'Under `blind_nil`: the seats that have not seen their cards.'
        trumps:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: 'With a joker deck: every trump, best first.'
        result:
          $ref: '#/components/schemas/HandResult'
          description: Present once the hand is over.
        next_deal:
          $ref: '#/components/schemas/NextDeal'
          description: Present once the hand is over, unless the game is too.
      required: [position, phase, turn, legal_actions, trick, last_trick, tricks_won, spades_broken, winner, end_reason]
    ErrorCode:
      type: string
      enum: [malformed_json, unauthorized, forbidden, hints_disabled, sealed, not_found, method_not_allowed, stale_version,
        not_your_turn, game_over, game_not_started, game_started, game_not_finished, seat_taken, already_entered, cannot_undo,
        not_overdue, too_large, unsupported_media_type, invalid_request, invalid_position, illegal_bid, card_not_held, must_follow_suit,
        spades_not_broken, invalid_replay, idempotency_key_reused, rate_limited, internal_error, overloaded, storage_unavailable]
    GameStatus:
      type: string
      enum: [waiting, active, paused, finished, abandoned]
    SeatKind:
      type: string
      enum: [human, open, cpu]
    Level:
      type: string
      enum: [casual, regular, sharp]
    Occupant:
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/SeatKind'
        name:
          type: [string, 'null']
          description: 'As the player typed it: show it as text, never as markup.'
        level:
          anyOf:
          - $ref: '#/components/schemas/Level'
          - type: 'null'
          description: Null unless the seat is a CPU's.
        away:
          type: boolean
          description: The person has left or keeps running out of time, and a CPU stands in.
      required: [kind, name, level, away]
    FinishedHand:
      type: object
      properties:
        bids:
          type: object
          properties:
            'N':
              $ref: '#/components/schemas/Bid'
            E:
              $ref: '#/components/schemas/Bid'
            S:
              $ref: '#/components/schemas/Bid'
            W:
              $ref: '#/components/schemas/Bid'
          additionalProperties: false
          description: Of all four seats, unless the hand bid itself.
        blind:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
          maxItems: 4
          description: Present where a Nil was blind.
        tricks:
          type: object
          properties:
            'N':
              type: integer
              minimum: 0
              maximum: 13
            E:
              type: integer
              minimum: 0
              maximum: 13
            S:
              type: integer
              minimum: 0
              maximum: 13
            W:
              type: integer
              minimum: 0
              maximum: 13
          required: ['N', E, S, W]
          additionalProperties: false
        result:
          $ref: '#/components/schemas/HandResult'
        last_trick:
          $ref: '#/components/schemas/Trick'
      required: [bids, tricks, result, last_trick]
    View:
      type: object
      description: A hosted game as one seat, or a spectator, may see it.
      properties:
        position:
          $ref: '#/components/schemas/Position'
        phase:
          $ref: '#/components/schemas/Phase'
        turn:
          anyOf:
          - $ref: '#/components/schemas/Seat'
          - type: 'null'
          description: Null before the game starts and once it is over.
        legal_actions:
          type: array
          items:
            $ref: '#/components/schemas/Action'
          description: Empty unless it is the caller's turn.
        trick:
          anyOf:
          - $ref: '#/components/schemas/Trick'
          - type: 'null'
          description: The trick in progress; null unless the phase is `playing`.
        last_trick:
          anyOf:
          - $ref: '#/components/schemas/Trick'
          - type: 'null'
          description: The latest finished trick of this hand.
        tricks_won:
          type: object
          properties:
            'N':
              type: integer
              minimum: 0
              maximum: 13
            E:
              type: integer
              minimum: 0
              maximum: 13
            S:
              type: integer
              minimum: 0
              maximum: 13
            W:
              type: integer
              minimum: 0
              maximum: 13
          required: ['N', E, S, W]
          additionalProperties: false
        spades_broken:
          type: boolean
        winner:
          anyOf:
          - $ref: '#/components/schemas/Team'
          - type: 'null'
          description: Null until the game is over, and for a draw.
        end_reason:
          anyOf:
          - $ref: '#/components/schemas/EndReason'
          - type: 'null'
        places:
          type: object
          properties:
            'N':
              type: integer
              minimum: 1
              maximum: 4
            E:
              type: integer
              minimum: 1
              maximum: 4
            S:
              type: integer
              minimum: 1
              maximum: 4
            W:
              type: integer
              minimum: 1
              maximum: 4
          required: ['N', E, S, W]
          additionalProperties: false
          description: In a finished cutthroat game. Equal scores share the better place, and a seat that resigned is last.
        passes_left:
          type: integer
          minimum: 1
          maximum: 4
          description: 'While passing: how many cards the mover has yet to pass.'
        face_down:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
          maxItems: 4
          description: 'Under `blind_nil`: the seats that have not seen their cards.'
        trumps:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: 'With a joker deck: every trump, best first.'
        result:
          $ref: '#/components/schemas/HandResult'
          description: Present once the hand is over.
        id:
          type: string
        status:
          $ref: '#/components/schemas/GameStatus'
        seats:
          type: object
          properties:
            'N':
              $ref: '#/components/schemas/Occupant'
            E:
              $ref: '#/components/schemas/Occupant'
            S:
              $ref: '#/components/schemas/Occupant'
            W:
              $ref: '#/components/schemas/Occupant'
          required: ['N', E, S, W]
          additionalProperties: false
        scores:
          $ref: '#/components/schemas/SideNumbers'
          description: After the finished hands.
        level:
          $ref: '#/components/schemas/Level'
          description: Of stand-ins and hints.
        turn_seconds:
          type: [integer, 'null']
          minimum: 1
        patience_seconds:
          type: [integer, 'null']
          minimum: 1
        animation_seconds:
          type: number
          minimum: 0
          maximum: 5
        hints:
          type: boolean
        undo:
          type: boolean
        rematch:
          type: boolean
          description: Whether one may be asked for once the game is finished.
        host:
          anyOf:
          - $ref: '#/components/schemas/Seat'
          - type: 'null'
          description: Null at a table that was created without one.
        reserved:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
          maxItems: 4
          description: The open seats that are kept for invites.
        public:
          type: boolean
        seeded:
          type: boolean
          description: The deals come from a seed or a position, so they are no secret from whoever chose it.
        deal_commitment:
          type: [string, 'null']
          pattern: ^[0-9a-f]{64}$
          description: Fixes every shuffle of the game. Null with a seed or a position, and in a game from an older release.
        created_at:
          type: string
          format: date-time
        version:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The `seq` of the last event.
        seat:
          anyOf:
          - $ref: '#/components/schemas/Seat'
          - type: 'null'
          description: The caller's seat; null for a spectator.
        bags:
          $ref: '#/components/schemas/SideNumbers'
          description: After the finished hands.
        history:
          type: array
          items:
            $ref: '#/components/schemas/FinishedHand'
        deadline:
          type: [string, 'null']
          format: date-time
          description: When a CPU will move for the person whose turn it is.
        server_time:
          type: string
          format: date-time
          description: Compare `deadline` with this, and not with the client's clock.
        rematch_id:
          type: [string, 'null']
          description: Null again if that rematch is deleted, or abandoned before its deal.
        previous_id:
          type: [string, 'null']
          description: The game that this is a rematch of.
        can_undo:
          type: boolean
        awaited:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
          maxItems: 4
          description: The people who have yet to accept this rematch.
        resigning:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
          maxItems: 4
          description: The people who have voted to resign, and are waiting for their partners.
        waiting_for:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
          maxItems: 4
          description: The person on turn; or before the deal, the host and the `awaited`.
        waiting_since:
          type: [string, 'null']
          format: date-time
          description: When their time began, or begins once the animations are over.
        overdue_at:
          type: [string, 'null']
          format: date-time
          description: From when a stand-in may be called for a seat in `waiting_for`.
        abandons_at:
          type: [string, 'null']
          format: date-time
          description: When a waiting or paused game will be abandoned, if nothing changes.
      required: [position, phase, turn, legal_actions, trick, last_trick, tricks_won, spades_broken, winner, end_reason, id,
        status, seats, scores, level, turn_seconds, patience_seconds, animation_seconds, hints, undo, rematch, host, reserved,
        public, seeded, deal_commitment, created_at, version, seat, bags, history, deadline, server_time, rematch_id, previous_id,
        can_undo, awaited, resigning, waiting_for, waiting_since, overdue_at, abandons_at]
    Problem:
      type: object
      description: An RFC 9457 problem document.
      properties:
        type:
          type: string
          description: 'Always `about:blank`: `code` tells the kinds apart.'
        title:
          type: string
          description: The name of the status.
        status:
          type: integer
          minimum: 400
          maximum: 599
        code:
          $ref: '#/components/schemas/ErrorCode'
          description: Stable, for programs.
        detail:
          type: string
          description: What to change, for people. The wording may change.
        request_id:
          type: string
          description: As in the X-Request-Id header and the service's log.
        errors:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
          description: Messages by dotted path, such as `position.hands.S.2`.
        game_id:
          type: string
          description: 'With `already_entered`: the player''s entry.'
        view:
          $ref: '#/components/schemas/View'
          description: 'With `stale_version` and `not_overdue`: the caller''s current view.'
      required: [type, title, status, code, detail, request_id]
    CardInput:
      anyOf:
      - $ref: '#/components/schemas/Card'
      - type: string
      description: A card, also in lower case, as 10H, suit first, as A♠, or as big_joker.
    CardsInput:
      anyOf:
      - type: array
        items:
          $ref: '#/components/schemas/CardInput'
        maxItems: 100
      - type: string
      description: A list, or one string such as `AS KS, 10H`.
    BidInput:
      anyOf:
      - $ref: '#/components/schemas/Bid'
      - type: string
      description: A bid, also as "nil" or "3".
    PositionInput:
      type: object
      description: One hand in progress, as far as the caller knows it.
      properties:
        scores:
          type: object
          properties:
            NS:
              type: integer
            EW:
              type: integer
            'N':
              type: integer
            E:
              type: integer
            S:
              type: integer
            W:
              type: integer
          additionalProperties: false
          description: The scores before the hand; 0 where left out.
        bags:
          type: object
          properties:
            NS:
              type: integer
              minimum: 0
            EW:
              type: integer
              minimum: 0
            'N':
              type: integer
              minimum: 0
            E:
              type: integer
              minimum: 0
            S:
              type: integer
              minimum: 0
            W:
              type: integer
              minimum: 0
          additionalProperties: false
          description: The bags before the hand, below `bag_limit`; 0 where left out.
        hand_number:
          type: integer
          minimum: 1
          maximum: 200
          description: 'Default: `1`.'
        rules:
          anyOf:
          - $ref: '#/components/schemas/RulesInput'
          - $ref: '#/components/schemas/PresetName'
        dealer:
          $ref: '#/components/schemas/SeatInput'
        hands:
          anyOf:
          - type: object
            properties:
              'N':
                $ref: '#/components/schemas/CardsInput'
              E:
                $ref: '#/components/schemas/CardsInput'
              S:
                $ref: '#/components/schemas/CardsInput'
              W:
                $ref: '#/components/schemas/CardsInput'
            additionalProperties: false
          - type: string
            description: A PBN deal, as in `N:AKQ2.T98.765.432 - - -`.
          description: For one to four seats, the cards held now or the 13 held at the first lead. It may be empty while the
            caller's cards are face down.
        bids:
          type: object
          properties:
            'N':
              $ref: '#/components/schemas/BidInput'
            E:
              $ref: '#/components/schemas/BidInput'
            S:
              $ref: '#/components/schemas/BidInput'
            W:
              $ref: '#/components/schemas/BidInput'
          additionalProperties: false
          description: The bids made so far.
        plays:
          $ref: '#/components/schemas/CardsInput'
          description: Every card played in this hand, in order.
        blind:
          type: array
          items:
            $ref: '#/components/schemas/SeatInput'
          maxItems: 4
          description: The seats whose Nil is blind.
        looked:
          type: array
          items:
            $ref: '#/components/schemas/SeatInput'
          maxItems: 4
          description: The seats that looked at their face-down cards, and so declined Blind Nil. Those that have since bid
            may be left out.
        passes:
          anyOf:
          - type: array
            items:
              anyOf:
              - $ref: '#/components/schemas/CardInput'
              - type: 'null'
            maxItems: 100
          - type: string
          description: The cards passed, in order, with null for one that the caller did not see.
      required: [dealer, hands]
      additionalProperties: false
    LegalMovesRequest:
      type: object
      properties:
        position:
          $ref: '#/components/schemas/PositionInput'
      required: [position]
      additionalProperties: false
    BidActionInput:
      type: object
      properties:
        type:
          type: string
          enum: [bid]
        bid:
          $ref: '#/components/schemas/BidInput'
        blind:
          type: boolean
          description: True, with a bid of 0, for Blind Nil.
      required: [type, bid]
      additionalProperties: false
    PlayActionInput:
      type: object
      properties:
        type:
          type: string
          enum: [play]
        card:
          $ref: '#/components/schemas/CardInput'
      required: [type, card]
      additionalProperties: false
    LookActionInput:
      type: object
      properties:
        type:
          type: string
          enum: [look]
      required: [type]
      additionalProperties: false
    PassActionInput:
      type: object
      properties:
        type:
          type: string
          enum: [pass]
        card:
          $ref: '#/components/schemas/CardInput'
      required: [type, card]
      additionalProperties: false
    ActionInput:
      oneOf:
      - $ref: '#/components/schemas/BidActionInput'
      - $ref: '#/components/schemas/PlayActionInput'
      - $ref: '#/components/schemas/LookActionInput'
      - $ref: '#/components/schemas/PassActionInput'
      discriminator:
        propertyName: type
        mapping:
          bid: '#/components/schemas/BidActionInput'
          play: '#/components/schemas/PlayActionInput'
          look: '#/components/schemas/LookActionInput'
          pass: '#/components/schemas/PassActionInput'
    ApplyRequest:
      type: object
      description: Give either `action` or `actions`. With `bots`, both may be left out.
      properties:
        position:
          $ref: '#/components/schemas/PositionInput'
        action:
          $ref: '#/components/schemas/ActionInput'
        actions:
          type: array
          items:
            $ref: '#/components/schemas/ActionInput'
          maxItems: 76
          description: Made in order, each by the seat on turn.
        bots:
          type: object
          properties:
            'N':
              $ref: '#/components/schemas/Level'
            E:
              $ref: '#/components/schemas/Level'
            S:
              $ref: '#/components/schemas/Level'
            W:
              $ref: '#/components/schemas/Level'
          additionalProperties: false
          description: After the actions, these seats move until another is on turn or the hand ends.
        seed:
          type: [integer, 'null']
          minimum: -9223372036854775808
          maximum: 9223372036854775807
          description: 'The same position, level, effort and seed give the same answer. Default: `0`.'
        effort:
          type: [integer, 'null']
          minimum: 0
          maximum: 100
          description: 'How much Sharp searches; 0 is its network alone. Other levels ignore it. Default: `10`.'
      required: [position]
      additionalProperties: false
    BidEvent:
      type: object
      properties:
        type:
          type: string
          enum: [bid]
        seat:
          $ref: '#/components/schemas/Seat'
        bid:
          $ref: '#/components/schemas/Bid'
        blind:
          type: boolean
          description: Present for Blind Nil.
      required: [type, seat, bid]
    PlayedEvent:
      type: object
      properties:
        type:
          type: string
          enum: [played]
        seat:
          $ref: '#/components/schemas/Seat'
        card:
          $ref: '#/components/schemas/Card'
      required: [type, seat, card]
    TrickWonEvent:
      type: object
      properties:
        type:
          type: string
          enum: [trick_won]
        seat:
          $ref: '#/components/schemas/Seat'
        cards:
          type: object
          properties:
            'N':
              $ref: '#/components/schemas/Card'
            E:
              $ref: '#/components/schemas/Card'
            S:
              $ref: '#/components/schemas/Card'
            W:
              $ref: '#/components/schemas/Card'
          required: ['N', E, S, W]
          additionalProperties: false
      required: [type, seat, cards]
    HandScoredEvent:
      type: object
      properties:
        type:
          type: string
          enum: [hand_scored]
        hand_number:
          type: integer
          minimum: 1
        result:
          $ref: '#/components/schemas/HandResult'
      required: [type, hand_number, result]
    GameOverEvent:
      type: object
      properties:
        type:
          type: string
          enum: [game_over]
        winner:
          anyOf:
          - $ref: '#/components/schemas/Team'
          - type: 'null'
          description: Null for a draw.
        end_reason:
          $ref: '#/components/schemas/EndReason'
        scores:
          $ref: '#/components/schemas/SideNumbers'
        places:
          type: object
          properties:
            'N':
              type: integer
              minimum: 1
              maximum: 4
            E:
              type: integer
              minimum: 1
              maximum: 4
            S:
              type: integer
              minimum: 1
              maximum: 4
            W:
              type: integer
              minimum: 1
              maximum: 4
          required: ['N', E, S, W]
          additionalProperties: false
          description: In a finished cutthroat game. Equal scores share the better place, and a seat that resigned is last.
      required: [type, winner, end_reason, scores]
    LookedEvent:
      type: object
      description: 'A face-down hand turned up: by a look, by its Blind Nil, or because the choice lapsed.'
      properties:
        type:
          type: string
          enum: [looked]
        seat:
          $ref: '#/components/schemas/Seat'
        cards:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: For that seat alone.
      required: [type, seat]
    PassedEvent:
      type: object
      properties:
        type:
          type: string
          enum: [passed]
        seat:
          $ref: '#/components/schemas/Seat'
        card:
          $ref: '#/components/schemas/Card'
          description: Shown only to the passer and their partner.
      required: [type, seat]
    HandEvent:
      oneOf:
      - $ref: '#/components/schemas/BidEvent'
      - $ref: '#/components/schemas/PlayedEvent'
      - $ref: '#/components/schemas/TrickWonEvent'
      - $ref: '#/components/schemas/HandScoredEvent'
      - $ref: '#/components/schemas/GameOverEvent'
      - $ref: '#/components/schemas/LookedEvent'
      - $ref: '#/components/schemas/PassedEvent'
      discriminator:
        propertyName: type
        mapping:
          bid: '#/components/schemas/BidEvent'
          played: '#/components/schemas/PlayedEvent'
          trick_won: '#/components/schemas/TrickWonEvent'
          hand_scored: '#/components/schemas/HandScoredEvent'
          game_over: '#/components/schemas/GameOverEvent'
          looked: '#/components/schemas/LookedEvent'
          passed: '#/components/schemas/PassedEvent'
    Applied:
      type: object
      description: The new state, and what happened on the way to it.
      properties:
        position:
          $ref: '#/components/schemas/Position'
        phase:
          $ref: '#/components/schemas/Phase'
        turn:
          anyOf:
          - $ref: '#/components/schemas/Seat'
          - type: 'null'
          description: Null once the hand is over.
        legal_actions:
          type: [array, 'null']
          items:
            $ref: '#/components/schemas/Action'
          description: Null when they depend on a hand that is not known.
        trick:
          anyOf:
          - $ref: '#/components/schemas/Trick'
          - type: 'null'
          description: The trick in progress; null unless the phase is `playing`.
        last_trick:
          anyOf:
          - $ref: '#/components/schemas/Trick'
          - type: 'null'
          description: The latest finished trick of this hand.
        tricks_won:
          type: object
          properties:
            'N':
              type: integer
              minimum: 0
              maximum: 13
            E:
              type: integer
              minimum: 0
              maximum: 13
            S:
              type: integer
              minimum: 0
              maximum: 13
            W:
              type: integer
              minimum: 0
              maximum: 13
          required: ['N', E, S, W]
          additionalProperties: false
        spades_broken:
          type: boolean
        winner:
          anyOf:
          - $ref: '#/components/schemas/Team'
          - type: 'null'
          description: Null until the game is over, and for a draw.
        end_reason:
          anyOf:
          - $ref: '#/components/schemas/EndReason'
          - type: 'null'
        places:
          type: object
          properties:
            'N':
              type: integer
              minimum: 1
              maximum: 4
            E:
              type: integer
              minimum: 1
              maximum: 4
            S:
              type: integer
              minimum: 1
              maximum: 4
            W:
              type: integer
              minimum: 1
              maximum: 4
          required: ['N', E, S, W]
          additionalProperties: false
          description: In a finished cutthroat game. Equal scores share the better place, and a seat that resigned is last.
        passes_left:
          type: integer
          minimum: 1
          maximum: 4
          description: 'While passing: how many cards the mover has yet to pass.'
        face_down:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
          maxItems: 4
          description: 'Under `blind_nil`: the seats that have not seen their cards.'
        trumps:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: 'With a joker deck: every trump, best first.'
        result:
          $ref: '#/components/schemas/HandResult'
          description: Present once the hand is over.
        next_deal:
          $ref: '#/components/schemas/NextDeal'
          description: Present once the hand is over, unless the game is too.
        events:
          type: array
          items:
            $ref: '#/components/schemas/HandEvent'
        fallbacks:
          type: object
          properties:
            'N':
              $ref: '#/components/schemas/Level'
            E:
              $ref: '#/components/schemas/Level'
            S:
              $ref: '#/components/schemas/Level'
            W:
              $ref: '#/components/schemas/Level'
          additionalProperties: false
          description: 'Present if a seat''s level failed: the simpler one that moved.'
      required: [position, phase, turn, legal_actions, trick, last_trick, tricks_won, spades_broken, winner, end_reason, events]
    BotMoveRequest:
      type: object
      properties:
        position:
          $ref: '#/components/schemas/PositionInput'
        level:
          $ref: '#/components/schemas/Level'
          description: 'Default: `"regular"`.'
        seed:
          type: [integer, 'null']
          minimum: -9223372036854775808
          maximum: 9223372036854775807
          description: 'The same position, level, effort and seed give the same answer. Default: `0`.'
        effort:
          type: [integer, 'null']
          minimum: 0
          maximum: 100
          description: 'How much Sharp searches; 0 is its network alone. Other levels ignore it. Default: `10`.'
      required: [position]
      additionalProperties: false
    Reason:
      type: object
      properties:
        code:
          type: string
          description: Stable, such as `cover_nil`. New codes may be added.
        text:
          type: string
          description: A sentence that a learner can use.
      required: [code, text]
    Alternative:
      type: object
      properties:
        action:
          $ref: '#/components/schemas/Action'
        value:
          type: [number, 'null']
          description: Sharp's estimate in points, relative to the chosen move; otherwise null.
      required: [action, value]
    Bot:
      type: object
      properties:
        level:
          $ref: '#/components/schemas/Level'
        version:
          type: string
          description: Changes whenever the level's play does.
      required: [level, version]
    BotMove:
      type: object
      properties:
        seat:
          $ref: '#/components/schemas/Seat'
        action:
          $ref: '#/components/schemas/Action'
        actions:
          type: array
          items:
            $ref: '#/components/schemas/Action'
          description: 'In a hint: the whole move, from `action` on. A pass has one for each card.'
        reason:
          $ref: '#/components/schemas/Reason'
        alternatives:
          type: array
          items:
            $ref: '#/components/schemas/Alternative'
          description: The next best moves, best first.
        bot:
          $ref: '#/components/schemas/Bot'
      required: [seat, action, reason, alternatives, bot]
    PlayedHandInput:
      type: object
      properties:
        bids:
          type: object
          properties:
            'N':
              $ref: '#/components/schemas/BidInput'
            E:
              $ref: '#/components/schemas/BidInput'
            S:
              $ref: '#/components/schemas/BidInput'
            W:
              $ref: '#/components/schemas/BidInput'
            NS:
              type: integer
              minimum: 2
              maximum: 26
            EW:
              type: integer
              minimum: 2
              maximum: 26
          additionalProperties: false
          description: By seat, or by team where it has no Nil. None for a hand that bids itself.
        tricks:
          type: object
          properties:
            'N':
              type: integer
              minimum: 0
              maximum: 13
            E:
              type: integer
              minimum: 0
              maximum: 13
            S:
              type: integer
              minimum: 0
              maximum: 13
            W:
              type: integer
              minimum: 0
              maximum: 13
            NS:
              type: integer
              minimum: 0
              maximum: 13
            EW:
              type: integer
              minimum: 0
              maximum: 13
          additionalProperties: false
          description: Given as the bids are. They add up to 13.
        blind:
          type: array
          items:
            $ref: '#/components/schemas/SeatInput'
          maxItems: 4
          description: The seats whose Nil was blind.
        adjust:
          type: object
          properties:
            NS:
              type: integer
              minimum: -1000
              maximum: 1000
            EW:
              type: integer
              minimum: -1000
              maximum: 1000
            'N':
              type: integer
              minimum: -1000
              maximum: 1000
            E:
              type: integer
              minimum: -1000
              maximum: 1000
            S:
              type: integer
              minimum: -1000
              maximum: 1000
            W:
              type: integer
              minimum: -1000
              maximum: 1000
          additionalProperties: false
          description: Points to add, such as a table's own penalty.
      required: [tricks]
      additionalProperties: false
    ScoreRequest:
      type: object
      description: '`scores`, `bags` and `hand_number` are those of the first hand listed.'
      properties:
        scores:
          type: object
          properties:
            NS:
              type: integer
            EW:
              type: integer
            'N':
              type: integer
            E:
              type: integer
            S:
              type: integer
            W:
              type: integer
          additionalProperties: false
          description: The scores before the hand; 0 where left out.
        bags:
          type: object
          properties:
            NS:
              type: integer
              minimum: 0
            EW:
              type: integer
              minimum: 0
            'N':
              type: integer
              minimum: 0
            E:
              type: integer
              minimum: 0
            S:
              type: integer
              minimum: 0
            W:
              type: integer
              minimum: 0
          additionalProperties: false
          description: The bags before the hand, below `bag_limit`; 0 where left out.
        hand_number:
          type: integer
          minimum: 1
          maximum: 200
          description: 'Default: `1`.'
        rules:
          anyOf:
          - $ref: '#/components/schemas/RulesInput'
          - $ref: '#/components/schemas/PresetName'
        hands:
          type: array
          items:
            $ref: '#/components/schemas/PlayedHandInput'
          maxItems: 200
      required: [hands]
      additionalProperties: false
    ScoreSheet:
      type: object
      properties:
        hands:
          type: array
          items:
            $ref: '#/components/schemas/HandResult'
        scores:
          $ref: '#/components/schemas/SideNumbers'
          description: After the last hand.
        bags:
          $ref: '#/components/schemas/SideNumbers'
          description: After the last hand.
        game_over:
          type: boolean
        winner:
          anyOf:
          - $ref: '#/components/schemas/Team'
          - type: 'null'
          description: Null until the game is over, and for a draw.
        end_reason:
          anyOf:
          - $ref: '#/components/schemas/EndReason'
          - type: 'null'
        places:
          type: object
          properties:
            'N':
              type: integer
              minimum: 1
              maximum: 4
            E:
              type: integer
              minimum: 1
              maximum: 4
            S:
              type: integer
              minimum: 1
              maximum: 4
            W:
              type: integer
              minimum: 1
              maximum: 4
          required: ['N', E, S, W]
          additionalProperties: false
          description: In a finished cutthroat game. Equal scores share the better place, and a seat that resigned is last.
      required: [hands, scores, bags, game_over, winner, end_reason]
    RuleOption:
      type: object
      properties:
        label:
          type: string
          description: A short name, in players' words.
        help:
          type: string
          description: One line that explains it.
        type:
          type: string
          enum: [integer, boolean, string]
        default:
          anyOf:
          - anyOf:
            - type: boolean
            - type: integer
            - type: string
          - type: 'null'
        nullable:
          type: boolean
        minimum:
          type: integer
          description: For an integer.
        maximum:
          type: integer
          description: For an integer.
        enum:
          type: array
          items:
            type: string
          description: 'For a string: its values.'
        value_labels:
          type: object
          additionalProperties:
            type: string
          description: 'For a string: each value in players'' words.'
        null_label:
          type: string
          description: What null means, where it is allowed.
      required: [label, help, type, default, nullable]
    Preset:
      type: object
      properties:
        target_score:
          type: integer
          minimum: 50
          maximum: 5000
          description: The game ends once a side has this score.
        losing_score:
          type: [integer, 'null']
          minimum: -5000
          maximum: -1
          description: 'The game ends once a side has fallen to this score. Null: no losing score.'
        max_hands:
          type: integer
          minimum: 1
          maximum: 200
          description: The game ends after this many hands.
        nil_allowed:
          type: boolean
          description: Without Nil, the lowest bid is 1.
        nil_value:
          type: integer
          minimum: 1
          maximum: 500
          description: The points won or lost by a Nil.
        failed_nil_tricks:
          type: string
          enum: [bags, contract, ignored]
          description: What the tricks of a Nil bidder count toward.
        bag_limit:
          type: [integer, 'null']
          minimum: 2
          maximum: 20
          description: 'How many bags bring the penalty. Null: no penalty.'
        bag_penalty:
          type: integer
          minimum: 1
          maximum: 500
          description: The points lost on reaching the bag limit.
        bag_overflow:
          type: string
          enum: [carry, reset]
          description: Whether bags past the limit start the next count.
        spade_lead:
          type: string
          enum: [after_trump, after_any_spade, any_time]
          description: When a spade may be led from a hand with other suits.
        min_team_bid:
          type: integer
          minimum: 0
          maximum: 7
          description: The least that two partners may bid together.
        max_team_bid:
          type: [integer, 'null']
          minimum: 7
          maximum: 13
          description: 'The most that two partners may bid together. Null: no limit.'
        deck:
          type: string
          enum: [standard, jokers, jokers_deuce, jokers_deuces, jokers_deuces_diamond, jokers_ace]
          description: Jokers, and any promoted deuces, are spades that beat the ace.
        bidding:
          type: string
          enum: [standard, whiz, mirror, suicide]
          description: Which bids a player may choose from.
        blind_nil:
          type: boolean
          description: A side that is behind may bid Nil before looking at its cards.
        blind_nil_value:
          type: integer
          minimum: 1
          maximum: 1000
          description: The points won or lost by a Blind Nil.
        blind_nil_behind:
          type: [integer, 'null']
          minimum: 1
          maximum: 1000
          description: 'How many points a side must be behind to bid Blind Nil. Null: at any score.'
        blind_nil_pass:
          type: integer
          minimum: 0
          maximum: 4
          description: How many cards a Blind Nil swaps with its partner.
        nil_pass:
          type: integer
          minimum: 0
          maximum: 4
          description: How many cards a Nil swaps with its partner.
        set_score:
          type: string
          enum: [minus_bid, zero]
          description: What a side scores when it takes fewer tricks than it bid.
        ten_for_200:
          type: boolean
          description: A side's bid of 10 or more scores 200 if it is made.
        bag_value:
          type: integer
          minimum: -1
          maximum: 1
          description: The points for each new bag. Bags count toward the limit regardless.
        first_hand_bids_itself:
          type: boolean
          description: Hand 1 has no bids, and scores 10 a trick.
        boston_wins:
          type: boolean
          description: A side that takes all 13 tricks wins the game at once.
        partners:
          type: boolean
          description: Without partners, each of the four plays alone for their own score.
    Words:
      type: object
      properties:
        label:
          type: string
          description: A short name, in players' words.
        help:
          type: string
          description: One line that explains it.
      required: [label, help]
    RulesCatalog:
      type: object
      properties:
        options:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/RuleOption'
          description: By name, in the order to show them.
        presets:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Preset'
          description: 'By name: a ready `rules`, with what differs from the defaults.'
        preset_labels:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Words'
      required: [options, presets, preset_labels]
    EvaluateRequest:
      type: object
      properties:
        position:
          $ref: '#/components/schemas/PositionInput'
        seed:
          type: [integer, 'null']
          minimum: -9223372036854775808
          maximum: 9223372036854775807
          description: 'The same position, effort and seed give the same answer. Default: `0`.'
        effort:
          type: [integer, 'null']
          minimum: 0
          maximum: 100
          description: 'More plays out more deals, for smaller errors. Default: `10`.'
      required: [position]
      additionalProperties: false
    ActionValue:
      type: object
      properties:
        action:
          $ref: '#/components/schemas/Action'
        win_probability:
          type: number
          minimum: 0
          maximum: 1
          description: That the mover's side wins the game after this action. A draw counts half.
        points:
          type: number
          description: The expected `total` of the mover's side for this hand, less the other sides' mean.
        points_error:
          type: number
          minimum: 0
          description: The standard error of `points`.
        contract_probability:
          type: object
          properties:
            NS:
              type: number
              minimum: 0
              maximum: 1
            EW:
              type: number
              minimum: 0
              maximum: 1
            'N':
              type: number
              minimum: 0
              maximum: 1
            E:
              type: number
              minimum: 0
              maximum: 1
            S:
              type: number
              minimum: 0
              maximum: 1
            W:
              type: number
              minimum: 0
              maximum: 1
          additionalProperties: false
          description: That it is made; 1 for a side with no contract.
        nil_probability:
          type: object
          properties:
            'N':
              type: number
              minimum: 0
              maximum: 1
            E:
              type: number
              minimum: 0
              maximum: 1
            S:
              type: number
              minimum: 0
              maximum: 1
            W:
              type: number
              minimum: 0
              maximum: 1
          additionalProperties: false
          description: That it is made, for each seat that has bid Nil after this action.
      required: [action, win_probability, points, points_error, contract_probability, nil_probability]
    Evaluation:
      type: object
      description: Averages over the cards that the mover cannot see.
      properties:
        seat:
          $ref: '#/components/schemas/Seat'
        bot:
          $ref: '#/components/schemas/Bot'
        win_probability:
          type: number
          minimum: 0
          maximum: 1
          description: That the mover's side wins the game, after the best action.
        actions:
          type: array
          items:
            $ref: '#/components/schemas/ActionValue'
          description: Every legal action, by `win_probability` and then by `points`.
        holders:
          type: object
          additionalProperties:
            type: object
            properties:
              'N':
                type: number
                minimum: 0
                maximum: 1
              E:
                type: number
                minimum: 0
                maximum: 1
              S:
                type: number
                minimum: 0
                maximum: 1
              W:
                type: number
                minimum: 0
                maximum: 1
            additionalProperties: false
          description: For each unseen card, the chance that each other seat holds it. A face-down mover is among the seats.
      required: [seat, bot, win_probability, actions, holders]
    NewGameRequest:
      type: object
      description: With nothing given, the caller sits South with three Regular CPUs.
      properties:
        seats:
          type: object
          properties:
            'N':
              type: string
              enum: [human, open, casual, regular, sharp]
            E:
              type: string
              enum: [human, open, casual, regular, sharp]
            S:
              type: string
              enum: [human, open, casual, regular, sharp]
            W:
              type: string
              enum: [human, open, casual, regular, sharp]
          additionalProperties: false
          description: A seat that is left out is a CPU of `level`, except South, which is `human` if no other seat is.
        level:
          $ref: '#/components/schemas/Level'
          description: Of the CPUs that `seats` leaves out, of stand-ins, and of hints. `regular` by default.
        names:
          type: object
          properties:
            'N':
              type: [string, 'null']
              minLength: 1
              maxLength: 40
            E:
              type: [string, 'null']
              minLength: 1
              maxLength: 40
            S:
              type: [string, 'null']
              minLength: 1
              maxLength: 40
            W:
              type: [string, 'null']
              minLength: 1
              maxLength: 40
          additionalProperties: false
        rules:
          anyOf:
          - $ref: '#/components/schemas/RulesInput'
          - $ref: '#/components/schemas/PresetName'
        dealer:
          $ref: '#/components/schemas/SeatInput'
          description: Of the first hand. East by default, so that South bids first.
        seed:
          type: [integer, 'null']
          minimum: -9223372036854775808
          maximum: 9223372036854775807
          description: 'Fixes every deal, so whoever knows or guesses it knows all the cards. Default: `null`.'
        turn_seconds:
          type: [integer, 'null']
          minimum: 1
          maximum: 604800
          description: 'After this long a CPU makes a person''s move. Default: `null`.'
        hints:
          type: boolean
          description: 'Default: `true`.'
        public:
          type: boolean
          description: 'Lists the game, and lets anyone take an open seat. Default: `false`.'
        undo:
          type: boolean
          description: 'False forbids it, even in a game with one person. Default: `true`.'
        rematch:
          type: boolean
          description: 'False forbids one. Default: `true`.'
        host:
          anyOf:
          - $ref: '#/components/schemas/SeatInput'
          - type: 'null'
          description: 'A `human` seat. Only the host may then start, make invites and change other seats. Default: `null`.'
        reserved:
          type: array
          items:
            $ref: '#/components/schemas/SeatInput'
          maxItems: 4
          description: Open seats that only their invites can take. By default, those with a name or a player, or else one
            of several if there is a host; and any that `POST /invites` makes an invite for.
        patience_seconds:
          type: [integer, 'null']
          minimum: 1
          maximum: 604800
          description: 'After a person has taken this long, another may call a stand-in. Default: `null`.'
        animation_seconds:
          type: number
          minimum: 0
          maximum: 5
          description: 'How long the client takes to show one move. A person''s time starts when their turn has been shown.
            Default: `0.0`.'
        wait:
          type: number
          minimum: 0
          maximum: 30
          description: 'Holds the answer for up to this many seconds, until no CPU is to move. It then includes their moves.
            Default: `0`.'
        players:
          type: object
          properties:
            'N':
              anyOf:
              - anyOf:
                - type: string
                  minLength: 1
                  maxLength: 128
                - type: integer
              - type: 'null'
            E:
              anyOf:
              - anyOf:
                - type: string
                  minLength: 1
                  maxLength: 128
                - type: integer
              - type: 'null'
            S:
              anyOf:
              - anyOf:
                - type: string
                  minLength: 1
                  maxLength: 128
                - type: integer
              - type: 'null'
            W:
              anyOf:
              - anyOf:
                - type: string
                  minLength: 1
                  maxLength: 128
                - type: integer
              - type: 'null'
          additionalProperties: false
          description: The app's own ids for people's seats. Apps only.
        metadata:
          type: object
          additionalProperties: true
          description: 'The app''s own data: up to 2048 bytes as compact JSON. Apps only.'
        contest:
          type: [string, 'null']
          minLength: 1
          maxLength: 100
          description: 'The id of a contest to enter, with no hints, undo or rematch. Apps only. Default: `null`.'
        pool:
          type: [string, 'null']
          minLength: 1
          maxLength: 64
          description: 'A name that the app chooses, such as `ranked`. The game is rated there. Apps only. Default: `null`.'
        position:
          $ref: '#/components/schemas/PositionInput'
          description: Play goes on from here. It has all four hands, and gives the rules and dealer.
      additionalProperties: false
    NewGame:
      type: object
      properties:
        invites:
          type: object
          properties:
            'N':
              type: string
            E:
              type: string
            S:
              type: string
            W:
              type: string
          additionalProperties: false
          description: A code for each open seat. It is shown only this once.
        id:
          type: string
        view:
          $ref: '#/components/schemas/View'
        tokens:
          type: object
          properties:
            'N':
              type: string
            E:
              type: string
            S:
              type: string
            W:
              type: string
          additionalProperties: false
          description: A token for each `human` seat. It is shown only this once.
      required: [invites, id, view, tokens]
    ListedGame:
      type: object
      properties:
        id:
          type: string
        status:
          $ref: '#/components/schemas/GameStatus'
        seats:
          type: object
          properties:
            'N':
              $ref: '#/components/schemas/Occupant'
            E:
              $ref: '#/components/schemas/Occupant'
            S:
              $ref: '#/components/schemas/Occupant'
            W:
              $ref: '#/components/schemas/Occupant'
          required: ['N', E, S, W]
          additionalProperties: false
        scores:
          $ref: '#/components/schemas/SideNumbers'
          description: After the finished hands.
        level:
          $ref: '#/components/schemas/Level'
          description: Of stand-ins and hints.
        turn_seconds:
          type: [integer, 'null']
          minimum: 1
        patience_seconds:
          type: [integer, 'null']
          minimum: 1
        animation_seconds:
          type: number
          minimum: 0
          maximum: 5
        hints:
          type: boolean
        undo:
          type: boolean
        rematch:
          type: boolean
          description: Whether one may be asked for once the game is finished.
        host:
          anyOf:
          - $ref: '#/components/schemas/Seat'
          - type: 'null'
          description: Null at a table that was created without one.
        reserved:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
          maxItems: 4
          description: The open seats that are kept for invites.
        public:
          type: boolean
        seeded:
          type: boolean
          description: The deals come from a seed or a position, so they are no secret from whoever chose it.
        deal_commitment:
          type: [string, 'null']
          pattern: ^[0-9a-f]{64}$
          description: Fixes every shuffle of the game. Null with a seed or a position, and in a game from an older release.
        created_at:
          type: string
          format: date-time
        rules:
          $ref: '#/components/schemas/Rules'
        hand_number:
          type: integer
          minimum: 1
      required: [id, status, seats, scores, level, turn_seconds, patience_seconds, animation_seconds, hints, undo, rematch,
        host, reserved, public, seeded, deal_commitment, created_at, rules, hand_number]
    GameList:
      type: object
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/ListedGame'
        next_cursor:
          type: [string, 'null']
          description: Null on the last page. An earlier page can be short.
      required: [games, next_cursor]
    MoveRequest:
      type: object
      properties:
        action:
          $ref: '#/components/schemas/ActionInput'
        version:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The version of the view that the move was chosen from.
        wait:
          type: number
          minimum: 0
          maximum: 30
          description: 'Holds the answer for up to this many seconds, until no CPU is to move. It then includes their moves.
            Default: `0`.'
      required: [action, version]
      additionalProperties: false
    HostedDealtEvent:
      type: object
      properties:
        type:
          type: string
          enum: [dealt]
        hand_number:
          type: integer
          minimum: 1
        dealer:
          $ref: '#/components/schemas/Seat'
        hands:
          type: object
          properties:
            'N':
              type: array
              items:
                $ref: '#/components/schemas/Card'
            E:
              type: array
              items:
                $ref: '#/components/schemas/Card'
            S:
              type: array
              items:
                $ref: '#/components/schemas/Card'
            W:
              type: array
              items:
                $ref: '#/components/schemas/Card'
          additionalProperties: false
          description: Only the viewer's own, and not that while it is face down.
        seq:
          type: integer
          minimum: 1
          description: Counts from 1 with no gaps, and is the same for every viewer.
        at:
          type: string
          format: date-time
      required: [type, hand_number, dealer, hands, seq, at]
    HostedBidEvent:
      type: object
      properties:
        type:
          type: string
          enum: [bid]
        seat:
          $ref: '#/components/schemas/Seat'
        bid:
          $ref: '#/components/schemas/Bid'
        blind:
          type: boolean
          description: Present for Blind Nil.
        seq:
          type: integer
          minimum: 1
          description: Counts from 1 with no gaps, and is the same for every viewer.
        at:
          type: string
          format: date-time
        stand_in:
          type: boolean
          description: Present when a CPU moved for a person.
        fallback:
          type: string
          description: 'Present when the seat''s level failed: the simpler one that moved instead.'
      required: [type, seat, bid, seq, at]
    HostedPlayedEvent:
      type: object
      properties:
        type:
          type: string
          enum: [played]
        seat:
          $ref: '#/components/schemas/Seat'
        card:
          $ref: '#/components/schemas/Card'
        seq:
          type: integer
          minimum: 1
          description: Counts from 1 with no gaps, and is the same for every viewer.
        at:
          type: string
          format: date-time
        stand_in:
          type: boolean
          description: Present when a CPU moved for a person.
        fallback:
          type: string
          description: 'Present when the seat''s level failed: the simpler one that moved instead.'
      required: [type, seat, card, seq, at]
    HostedTrickWonEvent:
      type: object
      properties:
        type:
          type: string
          enum: [trick_won]
        seat:
          $ref: '#/components/schemas/Seat'
        cards:
          type: object
          properties:
            'N':
              $ref: '#/components/schemas/Card'
            E:
              $ref: '#/components/schemas/Card'
            S:
              $ref: '#/components/schemas/Card'
            W:
              $ref: '#/components/schemas/Card'
          required: ['N', E, S, W]
          additionalProperties: false
        seq:
          type: integer
          minimum: 1
          description: Counts from 1 with no gaps, and is the same for every viewer.
        at:
          type: string
          format: date-time
      required: [type, seat, cards, seq, at]
    HostedHandScoredEvent:
      type: object
      properties:
        type:
          type: string
          enum: [hand_scored]
        hand_number:
          type: integer
          minimum: 1
        result:
          $ref: '#/components/schemas/HandResult'
        seq:
          type: integer
          minimum: 1
          description: Counts from 1 with no gaps, and is the same for every viewer.
        at:
          type: string
          format: date-time
      required: [type, hand_number, result, seq, at]
    HostedGameOverEvent:
      type: object
      description: The status is now `finished`. No `status_changed` follows.
      properties:
        type:
          type: string
          enum: [game_over]
        winner:
          anyOf:
          - $ref: '#/components/schemas/Team'
          - type: 'null'
          description: Null for a draw.
        end_reason:
          $ref: '#/components/schemas/EndReason'
        scores:
          $ref: '#/components/schemas/SideNumbers'
        places:
          type: object
          properties:
            'N':
              type: integer
              minimum: 1
              maximum: 4
            E:
              type: integer
              minimum: 1
              maximum: 4
            S:
              type: integer
              minimum: 1
              maximum: 4
            W:
              type: integer
              minimum: 1
              maximum: 4
          required: ['N', E, S, W]
          additionalProperties: false
          description: In a finished cutthroat game. Equal scores share the better place, and a seat that resigned is last.
        seq:
          type: integer
          minimum: 1
          description: Counts from 1 with no gaps, and is the same for every viewer.
        at:
          type: string
          format: date-time
      required: [type, winner, end_reason, scores, seq, at]
    SeatChangedEvent:
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/SeatKind'
        name:
          type: [string, 'null']
          description: 'As the player typed it: show it as text, never as markup.'
        level:
          anyOf:
          - $ref: '#/components/schemas/Level'
          - type: 'null'
          description: Null unless the seat is a CPU's.
        away:
          type: boolean
          description: The person has left or keeps running out of time, and a CPU stands in.
        seq:
          type: integer
          minimum: 1
          description: Counts from 1 with no gaps, and is the same for every viewer.
        at:
          type: string
          format: date-time
        type:
          type: string
          enum: [seat_changed]
        seat:
          $ref: '#/components/schemas/Seat'
      required: [kind, name, level, away, seq, at, type, seat]
    StatusChangedEvent:
      type: object
      properties:
        seq:
          type: integer
          minimum: 1
          description: Counts from 1 with no gaps, and is the same for every viewer.
        at:
          type: string
          format: date-time
        type:
          type: string
          enum: [status_changed]
        status:
          $ref: '#/components/schemas/GameStatus'
      required: [seq, at, type, status]
    UndoneEvent:
      type: object
      properties:
        seq:
          type: integer
          minimum: 1
          description: Counts from 1 with no gaps, and is the same for every viewer.
        at:
          type: string
          format: date-time
        type:
          type: string
          enum: [undone]
        seat:
          $ref: '#/components/schemas/Seat'
        to_seq:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The bids, cards and tricks after this `seq` no longer stand.
      required: [seq, at, type, seat, to_seq]
    RematchEvent:
      type: object
      properties:
        seq:
          type: integer
          minimum: 1
          description: Counts from 1 with no gaps, and is the same for every viewer.
        at:
          type: string
          format: date-time
        type:
          type: string
          enum: [rematch]
        rematch_id:
          type: string
      required: [seq, at, type, rematch_id]
    HostedLookedEvent:
      type: object
      properties:
        type:
          type: string
          enum: [looked]
        seat:
          $ref: '#/components/schemas/Seat'
        cards:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: For that seat alone.
        seq:
          type: integer
          minimum: 1
          description: Counts from 1 with no gaps, and is the same for every viewer.
        at:
          type: string
          format: date-time
        stand_in:
          type: boolean
          description: Present when a CPU moved for a person.
        fallback:
          type: string
          description: 'Present when the seat''s level failed: the simpler one that moved instead.'
      required: [type, seat, seq, at]
    HostedPassedEvent:
      type: object
      properties:
        type:
          type: string
          enum: [passed]
        seat:
          $ref: '#/components/schemas/Seat'
        card:
          $ref: '#/components/schemas/Card'
          description: Shown only to the passer and their partner.
        seq:
          type: integer
          minimum: 1
          description: Counts from 1 with no gaps, and is the same for every viewer.
        at:
          type: string
          format: date-time
        stand_in:
          type: boolean
          description: Present when a CPU moved for a person.
        fallback:
          type: string
          description: 'Present when the seat''s level failed: the simpler one that moved instead.'
      required: [type, seat, seq, at]
    ResignVoteEvent:
      type: object
      description: A person wants to concede, and their partner has yet to agree.
      properties:
        seq:
          type: integer
          minimum: 1
          description: Counts from 1 with no gaps, and is the same for every viewer.
        at:
          type: string
          format: date-time
        type:
          type: string
          enum: [resign_vote]
        seat:
          $ref: '#/components/schemas/Seat'
        resigning:
          type: boolean
          description: False when the vote is withdrawn.
      required: [seq, at, type, seat, resigning]
    RematchWithdrawnEvent:
      type: object
      description: The rematch was deleted, or abandoned before its deal. Anyone with a seat may ask for another.
      properties:
        seq:
          type: integer
          minimum: 1
          description: Counts from 1 with no gaps, and is the same for every viewer.
        at:
          type: string
          format: date-time
        type:
          type: string
          enum: [rematch_withdrawn]
      required: [seq, at, type]
    GameEvent:
      oneOf:
      - $ref: '#/components/schemas/HostedDealtEvent'
      - $ref: '#/components/schemas/HostedBidEvent'
      - $ref: '#/components/schemas/HostedPlayedEvent'
      - $ref: '#/components/schemas/HostedTrickWonEvent'
      - $ref: '#/components/schemas/HostedHandScoredEvent'
      - $ref: '#/components/schemas/HostedGameOverEvent'
      - $ref: '#/components/schemas/SeatChangedEvent'
      - $ref: '#/components/schemas/StatusChangedEvent'
      - $ref: '#/components/schemas/UndoneEvent'
      - $ref: '#/components/schemas/RematchEvent'
      - $ref: '#/components/schemas/HostedLookedEvent'
      - $ref: '#/components/schemas/HostedPassedEvent'
      - $ref: '#/components/schemas/ResignVoteEvent'
      - $ref: '#/components/schemas/RematchWithdrawnEvent'
      discriminator:
        propertyName: type
        mapping:
          dealt: '#/components/schemas/HostedDealtEvent'
          bid: '#/components/schemas/HostedBidEvent'
          played: '#/components/schemas/HostedPlayedEvent'
          trick_won: '#/components/schemas/HostedTrickWonEvent'
          hand_scored: '#/components/schemas/HostedHandScoredEvent'
          game_over: '#/components/schemas/HostedGameOverEvent'
          seat_changed: '#/components/schemas/SeatChangedEvent'
          status_changed: '#/components/schemas/StatusChangedEvent'
          undone: '#/components/schemas/UndoneEvent'
          rematch: '#/components/schemas/RematchEvent'
          looked: '#/components/schemas/HostedLookedEvent'
          passed: '#/components/schemas/HostedPassedEvent'
          resign_vote: '#/components/schemas/ResignVoteEvent'
          rematch_withdrawn: '#/components/schemas/RematchWithdrawnEvent'
    Outcome:
      type: object
      properties:
        view:
          $ref: '#/components/schemas/View'
        events:
          type: array
          items:
            $ref: '#/components/schemas/GameEvent'
          description: What the request caused. Without `wait`, CPU moves come as later events.
      required: [view, events]
    UndoRequest:
      type: object
      properties:
        version:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The version of the view that the player was looking at.
      required: [version]
      additionalProperties: false
    CutRequest:
      type: object
      properties:
        text:
          type: string
          pattern: ^[A-Za-z0-9]{1,64}$
          description: Choose it at random, after you have read the game's `deal_commitment`.
      required: [text]
      additionalProperties: false
    Cut:
      type: object
      properties:
        from_hand:
          type: integer
          minimum: 1
          description: The number of the first hand that will be dealt with this cut.
        cuts:
          type: object
          properties:
            'N':
              type: string
              pattern: ^[A-Za-z0-9]{1,64}$
            E:
              type: string
              pattern: ^[A-Za-z0-9]{1,64}$
            S:
              type: string
              pattern: ^[A-Za-z0-9]{1,64}$
            W:
              type: string
              pattern: ^[A-Za-z0-9]{1,64}$
          additionalProperties: false
          description: Of every seat that has one.
      required: [from_hand, cuts]
    ResignRequest:
      type: object
      properties:
        side:
          $ref: '#/components/schemas/Team'
          description: The side to forfeit, for the game's app. With a token, it can only be the caller's own.
      additionalProperties: false
    Rematch:
      type: object
      properties:
        id:
          type: string
        view:
          $ref: '#/components/schemas/View'
      required: [id, view]
    JoinRequest:
      type: object
      properties:
        invite:
          type: [string, 'null']
          minLength: 1
          maxLength: 100
          description: 'Not needed for a public game. Default: `null`.'
        name:
          type: [string, 'null']
          minLength: 1
          maxLength: 40
          description: 'Default: `null`.'
        seat:
          anyOf:
          - $ref: '#/components/schemas/SeatInput'
          - type: 'null'
          description: 'Which open seat of a public game; any by default. Default: `null`.'
        player:
          anyOf:
          - anyOf:
            - type: string
              minLength: 1
              maxLength: 128
            - type: integer
          - type: 'null'
          description: 'The app''s own id for the player. Apps only. Default: `null`.'
      additionalProperties: false
    Joined:
      type: object
      properties:
        seat:
          $ref: '#/components/schemas/Seat'
        token:
          type: string
        view:
          $ref: '#/components/schemas/View'
      required: [seat, token, view]
    InvitesRequest:
      type: object
      properties:
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SeatInput'
          maxItems: 4
          description: Only these open seats, whose invites alone are replaced. Every open seat if left out.
      additionalProperties: false
    Invites:
      type: object
      properties:
        invites:
          type: object
          properties:
            'N':
              type: string
            E:
              type: string
            S:
              type: string
            W:
              type: string
          additionalProperties: false
          description: A code for each open seat. It is shown only this once.
      required: [invites]
    InviteCheckRequest:
      type: object
      properties:
        invite:
          type: [string, 'null']
          minLength: 1
          maxLength: 100
          description: 'Leave it out to ask what a stranger finds at a public table. Default: `null`.'
      additionalProperties: false
    InviteState:
      type: string
      enum: [open, used, full, withdrawn, over]
    InviteCheck:
      type: object
      properties:
        state:
          $ref: '#/components/schemas/InviteState'
          description: '`full`: others have the seats. `withdrawn`: replaced, or never one of this game''s. `over`: the game
            is finished or abandoned.'
        seat:
          anyOf:
          - $ref: '#/components/schemas/Seat'
          - type: 'null'
          description: The seat that joining would give if the state is `open`; else the invite's own.
        game:
          $ref: '#/components/schemas/ListedGame'
      required: [state, seat, game]
    SeatChangeRequest:
      type: object
      properties:
        kind:
          type: string
          enum: [open, cpu]
          description: '`open` is for a table that is waiting.'
        level:
          anyOf:
          - $ref: '#/components/schemas/Level'
          - type: 'null'
          description: 'Of the CPU. By default it keeps its own, or has the table''s. In an app''s game, only the app chooses.
            Default: `null`.'
      required: [kind]
      additionalProperties: false
    SeatChange:
      type: object
      properties:
        view:
          $ref: '#/components/schemas/View'
        events:
          type: array
          items:
            $ref: '#/components/schemas/GameEvent'
          description: What the request caused. Without `wait`, CPU moves come as later events.
        invites:
          type: object
          properties:
            'N':
              type: string
            E:
              type: string
            S:
              type: string
            W:
              type: string
          additionalProperties: false
          description: A code for the seat, if the host or the app opened it and it had no unused invite.
      required: [view, events, invites]
    PlayerInput:
      type: object
      properties:
        kind:
          type: string
          enum: [human, open, cpu]
          description: 'Default: `"human"`.'
        name:
          type: [string, 'null']
          minLength: 1
          maxLength: 40
          description: 'Default: `null`.'
        level:
          anyOf:
          - $ref: '#/components/schemas/Level'
          - type: 'null'
          description: 'Default: `null`.'
        away:
          type: boolean
          description: Ignored, so that a view's seats may be used.
      additionalProperties: false
    ReplayStartInput:
      type: object
      properties:
        scores:
          type: object
          properties:
            NS:
              type: integer
            EW:
              type: integer
            'N':
              type: integer
            E:
              type: integer
            S:
              type: integer
            W:
              type: integer
          additionalProperties: false
        bags:
          type: object
          properties:
            NS:
              type: integer
              minimum: 0
            EW:
              type: integer
              minimum: 0
            'N':
              type: integer
              minimum: 0
            E:
              type: integer
              minimum: 0
            S:
              type: integer
              minimum: 0
            W:
              type: integer
              minimum: 0
          additionalProperties: false
        hand_number:
          type: integer
          minimum: 1
          maximum: 200
          description: 'Default: `1`.'
        step:
          type: integer
          minimum: 0
          maximum: 75
          description: 'Default: `0`.'
      additionalProperties: false
    MarkInput:
      type: object
      properties:
        step:
          type: integer
          minimum: 0
          maximum: 75
        type:
          type: string
          enum: [undo, stand_in, fallback]
        level:
          type: string
          enum: [regular, casual, first_legal]
          description: 'Default: `"first_legal"`.'
      required: [step, type]
      additionalProperties: false
    ScoreLinesInput:
      type: object
      properties:
        contract:
          type: integer
        nil:
          type: integer
        overtricks:
          type: integer
        bag_penalty:
          type: integer
        total:
          type: integer
        score:
          type: integer
        bags:
          type: integer
      additionalProperties: false
    ReplayHandInput:
      type: object
      properties:
        dealer:
          $ref: '#/components/schemas/SeatInput'
        deal:
          anyOf:
          - type: object
            properties:
              'N':
                $ref: '#/components/schemas/CardsInput'
              E:
                $ref: '#/components/schemas/CardsInput'
              S:
                $ref: '#/components/schemas/CardsInput'
              W:
                $ref: '#/components/schemas/CardsInput'
            required: ['N', E, S, W]
            additionalProperties: false
          - type: string
            description: A PBN deal, as in `N:AKQ2.T98.765.432 - - -`.
        secret:
          type: [string, 'null']
          pattern: ^[0-9a-f]{64}$
          description: Checked against the deal, the other secrets and `deal_commitment`.
        cuts:
          type: object
          properties:
            'N':
              type: [string, 'null']
              pattern: ^[A-Za-z0-9]{1,64}$
            E:
              type: [string, 'null']
              pattern: ^[A-Za-z0-9]{1,64}$
            S:
              type: [string, 'null']
              pattern: ^[A-Za-z0-9]{1,64}$
            W:
              type: [string, 'null']
              pattern: ^[A-Za-z0-9]{1,64}$
          additionalProperties: false
          description: Ignored without `secret`.
        bids:
          type: object
          properties:
            'N':
              $ref: '#/components/schemas/BidInput'
            E:
              $ref: '#/components/schemas/BidInput'
            S:
              $ref: '#/components/schemas/BidInput'
            W:
              $ref: '#/components/schemas/BidInput'
          additionalProperties: false
          description: Empty where the hand bid itself.
        blind:
          type: array
          items:
            $ref: '#/components/schemas/SeatInput'
          maxItems: 4
        looked:
          type: array
          items:
            $ref: '#/components/schemas/SeatInput'
          maxItems: 4
          description: 'Ignored: it follows from the rules, the bids and `blind`.'
        passes:
          $ref: '#/components/schemas/CardsInput'
        plays:
          $ref: '#/components/schemas/CardsInput'
        tricks:
          type: object
          properties:
            'N':
              type: integer
              minimum: 0
              maximum: 13
            E:
              type: integer
              minimum: 0
              maximum: 13
            S:
              type: integer
              minimum: 0
              maximum: 13
            W:
              type: integer
              minimum: 0
              maximum: 13
          additionalProperties: false
          description: Checked, as far as it is given.
        marks:
          type: array
          items:
            $ref: '#/components/schemas/MarkInput'
          maxItems: 228
        result:
          type: object
          properties:
            NS:
              $ref: '#/components/schemas/ScoreLinesInput'
            EW:
              $ref: '#/components/schemas/ScoreLinesInput'
            'N':
              $ref: '#/components/schemas/ScoreLinesInput'
            E:
              $ref: '#/components/schemas/ScoreLinesInput'
            S:
              $ref: '#/components/schemas/ScoreLinesInput'
            W:
              $ref: '#/components/schemas/ScoreLinesInput'
          additionalProperties: false
          description: Checked, as far as it is given.
      required: [dealer, deal, bids, plays]
      additionalProperties: false
    ReplayInput:
      type: object
      description: |-
        A replay. Its scores and end are checked where they are given.

        An app's `players` and `metadata` are not stored, and nor is the name of a seat that has a player.
      properties:
        format:
          type: string
          enum: [spades-replay]
        format_version:
          type: integer
          minimum: 1
          maximum: 2
        id:
          type: [string, 'null']
          minLength: 1
          maxLength: 100
          description: 'Ignored: the stored game has an id of its own.'
        rules:
          anyOf:
          - $ref: '#/components/schemas/RulesInput'
          - $ref: '#/components/schemas/PresetName'
        seats:
          type: object
          properties:
            'N':
              $ref: '#/components/schemas/PlayerInput'
            E:
              $ref: '#/components/schemas/PlayerInput'
            S:
              $ref: '#/components/schemas/PlayerInput'
            W:
              $ref: '#/components/schemas/PlayerInput'
          additionalProperties: false
        fixed_length:
          type: boolean
          description: True if only `max_hands` could end the game, as in a contest.
        deal_commitment:
          type: [string, 'null']
          pattern: ^[0-9a-f]{64}$
          description: Fixes every shuffle of the game. Null with a seed or a position, and in a game from an older release.
        start:
          $ref: '#/components/schemas/ReplayStartInput'
        hands:
          type: array
          items:
            $ref: '#/components/schemas/ReplayHandInput'
          maxItems: 200
        scores:
          type: object
          properties:
            NS:
              type: integer
            EW:
              type: integer
            'N':
              type: integer
            E:
              type: integer
            S:
              type: integer
            W:
              type: integer
          additionalProperties: false
        winner:
          anyOf:
          - $ref: '#/components/schemas/Team'
          - type: 'null'
        end_reason:
          anyOf:
          - $ref: '#/components/schemas/EndReason'
          - type: 'null'
        places:
          type: object
          properties:
            'N':
              type: integer
              minimum: 1
              maximum: 4
            E:
              type: integer
              minimum: 1
              maximum: 4
            S:
              type: integer
              minimum: 1
              maximum: 4
            W:
              type: integer
              minimum: 1
              maximum: 4
          required: ['N', E, S, W]
          additionalProperties: false
          description: In a finished cutthroat game. Equal scores share the better place, and a seat that resigned is last.
        players:
          type: object
          properties:
            'N':
              anyOf:
              - anyOf:
                - type: string
                  minLength: 1
                  maxLength: 128
                - type: integer
              - type: 'null'
            E:
              anyOf:
              - anyOf:
                - type: string
                  minLength: 1
                  maxLength: 128
                - type: integer
              - type: 'null'
            S:
              anyOf:
              - anyOf:
                - type: string
                  minLength: 1
                  maxLength: 128
                - type: integer
              - type: 'null'
            W:
              anyOf:
              - anyOf:
                - type: string
                  minLength: 1
                  maxLength: 128
                - type: integer
              - type: 'null'
          additionalProperties: false
          description: The app's own ids for people's seats. Apps only.
        metadata:
          type: object
          additionalProperties: true
          description: 'The app''s own data: up to 2048 bytes as compact JSON. Apps only.'
      required: [format, format_version, hands]
      additionalProperties: false
    Imported:
      type: object
      properties:
        id:
          type: string
      required: [id]
    Player:
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/SeatKind'
        name:
          type: [string, 'null']
          description: 'As the player typed it: show it as text, never as markup.'
        level:
          anyOf:
          - $ref: '#/components/schemas/Level'
          - type: 'null'
          description: Null unless the seat is a CPU's.
      required: [kind, name, level]
    ReplayStart:
      type: object
      description: Where a game that was created from a position stood.
      properties:
        scores:
          $ref: '#/components/schemas/SideNumbers'
        bags:
          $ref: '#/components/schemas/SideNumbers'
        hand_number:
          type: integer
          minimum: 1
          maximum: 200
          description: Of the first of `hands`.
        step:
          type: integer
          minimum: 0
          maximum: 76
          description: How many of that hand's actions came with the position.
      required: [scores, bags, hand_number, step]
    MarkType:
      type: string
      enum: [undo, stand_in, fallback]
    Mark:
      type: object
      properties:
        step:
          type: integer
          minimum: 0
          maximum: 75
          description: The number of actions before the marked one.
        type:
          $ref: '#/components/schemas/MarkType'
          description: '`undo`: play was taken back to here.'
        level:
          type: string
          enum: [regular, casual, first_legal]
          description: For a `fallback`, the simpler bot that moved.
      required: [step, type]
    ReplayHand:
      type: object
      properties:
        dealer:
          $ref: '#/components/schemas/Seat'
        deal:
          type: object
          properties:
            'N':
              type: array
              items:
                $ref: '#/components/schemas/Card'
            E:
              type: array
              items:
                $ref: '#/components/schemas/Card'
            S:
              type: array
              items:
                $ref: '#/components/schemas/Card'
            W:
              type: array
              items:
                $ref: '#/components/schemas/Card'
          required: ['N', E, S, W]
          additionalProperties: false
          description: As dealt, before any pass.
        secret:
          type: [string, 'null']
          pattern: ^[0-9a-f]{64}$
          description: With `cuts`, it gives the deal. Null in a game with no `deal_commitment`.
        cuts:
          type: object
          properties:
            'N':
              type: string
              pattern: ^[A-Za-z0-9]{1,64}$
            E:
              type: string
              pattern: ^[A-Za-z0-9]{1,64}$
            S:
              type: string
              pattern: ^[A-Za-z0-9]{1,64}$
            W:
              type: string
              pattern: ^[A-Za-z0-9]{1,64}$
          additionalProperties: false
        bids:
          type: object
          properties:
            'N':
              $ref: '#/components/schemas/Bid'
            E:
              $ref: '#/components/schemas/Bid'
            S:
              $ref: '#/components/schemas/Bid'
            W:
              $ref: '#/components/schemas/Bid'
          additionalProperties: false
          description: Of all four seats, unless the hand bid itself.
        blind:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
          maxItems: 4
          description: Present where a Nil was blind.
        looked:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
          maxItems: 4
          description: Present where a seat declined Blind Nil. Each look is a step.
        passes:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: In order. Present under variant rules.
        plays:
          type: array
          items:
            $ref: '#/components/schemas/Card'
        tricks:
          type: object
          properties:
            'N':
              type: integer
              minimum: 0
              maximum: 13
            E:
              type: integer
              minimum: 0
              maximum: 13
            S:
              type: integer
              minimum: 0
              maximum: 13
            W:
              type: integer
              minimum: 0
              maximum: 13
          required: ['N', E, S, W]
          additionalProperties: false
        marks:
          type: array
          items:
            $ref: '#/components/schemas/Mark'
        result:
          $ref: '#/components/schemas/HandResult'
      required: [dealer, deal, secret, cuts, bids, plays, tricks, marks, result]
    Replay:
      type: object
      description: A game's finished hands, with every card.
      properties:
        format:
          type: string
          enum: [spades-replay]
        format_version:
          type: integer
          minimum: 1
          maximum: 2
        id:
          type: string
        rules:
          $ref: '#/components/schemas/Rules'
        seats:
          type: object
          properties:
            'N':
              $ref: '#/components/schemas/Player'
            E:
              $ref: '#/components/schemas/Player'
            S:
              $ref: '#/components/schemas/Player'
            W:
              $ref: '#/components/schemas/Player'
          required: ['N', E, S, W]
          additionalProperties: false
        fixed_length:
          type: boolean
          description: 'Present for an entry in a contest: only `max_hands` could end the game.'
        deal_commitment:
          type: [string, 'null']
          pattern: ^[0-9a-f]{64}$
          description: Fixes every shuffle of the game. Null with a seed or a position, and in a game from an older release.
        start:
          $ref: '#/components/schemas/ReplayStart'
        hands:
          type: array
          items:
            $ref: '#/components/schemas/ReplayHand'
        scores:
          $ref: '#/components/schemas/SideNumbers'
        winner:
          anyOf:
          - $ref: '#/components/schemas/Team'
          - type: 'null'
          description: Null for a draw, and for a game that has not finished.
        end_reason:
          anyOf:
          - $ref: '#/components/schemas/EndReason'
          - type: 'null'
          description: Null for a game that has not finished.
        places:
          type: object
          properties:
            'N':
              type: integer
              minimum: 1
              maximum: 4
            E:
              type: integer
              minimum: 1
              maximum: 4
            S:
              type: integer
              minimum: 1
              maximum: 4
            W:
              type: integer
              minimum: 1
              maximum: 4
          required: ['N', E, S, W]
          additionalProperties: false
          description: In a finished cutthroat game. Equal scores share the better place, and a seat that resigned is last.
      required: [format, format_version, id, rules, seats, deal_commitment, hands, scores, winner, end_reason]
    EventPage:
      type: object
      properties:
        events:
          type: array
          items:
            $ref: '#/components/schemas/GameEvent'
        next_after:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The `after` for the next request. Below the one sent, if the game is not that far.
        has_more:
          type: boolean
      required: [events, next_after, has_more]
    StreamMessage:
      type: object
      properties:
        id:
          type: string
        data:
          type: string
          contentMediaType: application/json
          contentSchema:
            $ref: '#/components/schemas/GameEvent'
    JobStatus:
      type: string
      enum: [queued, running, finished, failed, cancelled]
    Grade:
      type: string
      enum: [best, fine, inaccuracy, mistake, blunder]
    GradedMove:
      type: object
      properties:
        hand_number:
          type: integer
          minimum: 1
        step:
          type: integer
          minimum: 0
          maximum: 75
          description: 'The hand''s actions before this one: the replay at this step shows the choice.'
        seat:
          $ref: '#/components/schemas/Seat'
        action:
          $ref: '#/components/schemas/Action'
          description: The move that was made.
        best:
          $ref: '#/components/schemas/Action'
          description: Sharp's move, or the same move if that is graded `best`.
        cost:
          type: number
          minimum: 0
          description: The loss against `best` in Sharp's points, which weigh the game. It sets the grade.
        cost_error:
          type: number
          minimum: 0
          description: The standard error of `cost`.
        grade:
          $ref: '#/components/schemas/Grade'
        reason:
          $ref: '#/components/schemas/Reason'
          description: The reason for `best`.
        points_lost:
          type: [number, 'null']
          description: The average loss in score-sheet points. Negative if `best` gains in another way. Null in a stored review
            that lacks it.
        win_probability_lost:
          type: [number, 'null']
          minimum: 0
          maximum: 1
          description: The loss in the chance of winning the game. Null in a stored review that lacks it.
        why:
          anyOf:
          - $ref: '#/components/schemas/Reason'
          - type: 'null'
          description: What `best` achieves that `action` does not, unless they are the same. Null in a stored review that
            lacks it.
      required: [hand_number, step, seat, action, best, cost, cost_error, grade, reason, points_lost, win_probability_lost,
        why]
    PlayerReview:
      type: object
      properties:
        grades:
          type: object
          properties:
            best:
              type: integer
              minimum: 0
            fine:
              type: integer
              minimum: 0
            inaccuracy:
              type: integer
              minimum: 0
            mistake:
              type: integer
              minimum: 0
            blunder:
              type: integer
              minimum: 0
          required: [best, fine, inaccuracy, mistake, blunder]
          additionalProperties: false
          description: How many moves earned each grade.
        total_cost:
          type: number
          minimum: 0
          description: The cost of the inaccuracies, mistakes and blunders together.
        costliest:
          type: array
          items:
            $ref: '#/components/schemas/GradedMove'
          description: Up to 3 of those, costliest first.
      required: [grades, total_cost, costliest]
    Chance:
      type: object
      properties:
        hand_number:
          type: integer
          minimum: 1
        trick:
          type: integer
          minimum: 1
          maximum: 13
        step:
          type: integer
          minimum: 4
          maximum: 76
          description: The replay at this step shows the trick just finished.
        probabilities:
          type: object
          properties:
            NS:
              type: number
              minimum: 0
              maximum: 1
            EW:
              type: number
              minimum: 0
              maximum: 1
            'N':
              type: number
              minimum: 0
              maximum: 1
            E:
              type: number
              minimum: 0
              maximum: 1
            S:
              type: number
              minimum: 0
              maximum: 1
            W:
              type: number
              minimum: 0
              maximum: 1
          additionalProperties: false
          description: That each side wins the game, judged with all four hands in view.
        probability:
          type: number
          minimum: 0
          maximum: 1
          description: 'With partners: the same for NS alone.'
      required: [hand_number, trick, step, probabilities]
    ReviewResult:
      type: object
      properties:
        bot:
          $ref: '#/components/schemas/Bot'
        moves:
          type: array
          items:
            $ref: '#/components/schemas/GradedMove'
          description: Every move that a person chose, in order.
        players:
          type: object
          properties:
            'N':
              $ref: '#/components/schemas/PlayerReview'
            E:
              $ref: '#/components/schemas/PlayerReview'
            S:
              $ref: '#/components/schemas/PlayerReview'
            W:
              $ref: '#/components/schemas/PlayerReview'
          additionalProperties: false
          description: The seats that people held.
        win_probability:
          type: array
          items:
            $ref: '#/components/schemas/Chance'
          description: After each trick, in order. A stored review may lack it for some hands.
      required: [bot, moves, players, win_probability]
    Review:
      type: object
      properties:
        status:
          $ref: '#/components/schemas/JobStatus'
        progress:
          type: number
          minimum: 0
          maximum: 1
          description: The share of the work that is done.
        result:
          anyOf:
          - $ref: '#/components/schemas/ReviewResult'
          - type: 'null'
          description: Null unless the status is `finished`.
      required: [status, progress, result]
    NewSimulationRequest:
      type: object
      properties:
        teams:
          type: object
          properties:
            NS:
              $ref: '#/components/schemas/Level'
            EW:
              $ref: '#/components/schemas/Level'
            'N':
              $ref: '#/components/schemas/Level'
            E:
              $ref: '#/components/schemas/Level'
            S:
              $ref: '#/components/schemas/Level'
            W:
              $ref: '#/components/schemas/Level'
          additionalProperties: false
          description: A level for every side.
        games:
          type: integer
          minimum: 1
          maximum: 10000
          description: 'At most 1000 with Sharp. Rules that make games longer lower both limits. Default: `100`.'
        rules:
          anyOf:
          - $ref: '#/components/schemas/RulesInput'
          - $ref: '#/components/schemas/PresetName'
        seed:
          type: [integer, 'null']
          minimum: -9223372036854775808
          maximum: 9223372036854775807
          description: Fixes the result. Without it, one is drawn and shown in the answer.
      required: [teams]
      additionalProperties: false
    Interval:
      type: object
      description: A 95% confidence interval, by Wilson's method.
      properties:
        low:
          type: number
          minimum: 0
          maximum: 1
        high:
          type: number
          minimum: 0
          maximum: 1
      required: [low, high]
    TeamFigures:
      type: object
      properties:
        bot:
          $ref: '#/components/schemas/Bot'
        wins:
          type: integer
          minimum: 0
        win_rate:
          type: number
          minimum: 0
          maximum: 1
        win_rate_interval:
          $ref: '#/components/schemas/Interval'
        points_per_hand:
          type: number
          description: Bag penalties included.
        contract_made_rate:
          type: [number, 'null']
          minimum: 0
          maximum: 1
          description: The share of its contracts that the side made.
        nil_bid_rate:
          type: number
          minimum: 0
          maximum: 1
          description: The share of its bids that were Nil.
        nil_made_rate:
          type: [number, 'null']
          minimum: 0
          maximum: 1
          description: The share of its Nils that it made; null if it bid none.
        bags_per_hand:
          type: number
          minimum: 0
      required: [bot, wins, win_rate, win_rate_interval, points_per_hand, contract_made_rate, nil_bid_rate, nil_made_rate,
        bags_per_hand]
    SimulationResult:
      type: object
      properties:
        games:
          type: integer
          minimum: 1
        draws:
          type: integer
          minimum: 0
        hands:
          type: integer
          minimum: 1
        teams:
          type: object
          properties:
            NS:
              $ref: '#/components/schemas/TeamFigures'
            EW:
              $ref: '#/components/schemas/TeamFigures'
            'N':
              $ref: '#/components/schemas/TeamFigures'
            E:
              $ref: '#/components/schemas/TeamFigures'
            S:
              $ref: '#/components/schemas/TeamFigures'
            W:
              $ref: '#/components/schemas/TeamFigures'
          additionalProperties: false
      required: [games, draws, hands, teams]
    Simulation:
      type: object
      properties:
        status:
          $ref: '#/components/schemas/JobStatus'
        progress:
          type: number
          minimum: 0
          maximum: 1
          description: The share of the work that is done.
        id:
          type: string
        teams:
          type: object
          properties:
            NS:
              $ref: '#/components/schemas/Level'
            EW:
              $ref: '#/components/schemas/Level'
            'N':
              $ref: '#/components/schemas/Level'
            E:
              $ref: '#/components/schemas/Level'
            S:
              $ref: '#/components/schemas/Level'
            W:
              $ref: '#/components/schemas/Level'
          additionalProperties: false
        games:
          type: integer
          minimum: 1
        rules:
          $ref: '#/components/schemas/Rules'
        seed:
          type: integer
        result:
          anyOf:
          - $ref: '#/components/schemas/SimulationResult'
          - type: 'null'
          description: Null unless the status is `finished`.
      required: [status, progress, id, teams, games, rules, seed, result]
    NewTicketRequest:
      type: object
      description: Tickets meet when their app, pool, rules and clock are the same.
      properties:
        rules:
          anyOf:
          - $ref: '#/components/schemas/RulesInput'
          - $ref: '#/components/schemas/PresetName'
        name:
          type: [string, 'null']
          minLength: 1
          maxLength: 40
          description: 'Default: `null`.'
        level:
          $ref: '#/components/schemas/Level'
          description: 'Of any CPUs, if this is the oldest ticket at the table. Default: `"regular"`.'
        turn_seconds:
          type: [integer, 'null']
          minimum: 1
          maximum: 604800
          description: 'After this long a CPU makes a person''s move. Null is no clock, except in a pool. Default: `30`.'
        bots_after:
          type: [number, 'null']
          minimum: 0
          maximum: 3600
          description: 'Seconds to wait before CPUs may fill the table. Null waits for people. Default: `15.0`.'
        player:
          anyOf:
          - anyOf:
            - type: string
              minLength: 1
              maxLength: 128
            - type: integer
          - type: 'null'
          description: 'The app''s own id for the player. Apps only. Default: `null`.'
        pool:
          type: [string, 'null']
          minLength: 1
          maxLength: 64
          description: 'A name that the app chooses, such as `ranked`. The game is rated there. Apps only. Default: `null`.'
        partner:
          anyOf:
          - anyOf:
            - type: string
              minLength: 1
              maxLength: 128
            - type: integer
          - type: 'null'
          description: 'The `player` to sit with. The ticket waits until theirs names this player. Apps only. Default: `null`.'
      additionalProperties: false
    TicketStatus:
      type: string
      enum: [waiting, matched, cancelled, expired]
    NewTicket:
      type: object
      properties:
        id:
          type: string
        status:
          $ref: '#/components/schemas/TicketStatus'
        game_id:
          type: [string, 'null']
          description: Null unless it is `matched`.
        seat:
          anyOf:
          - $ref: '#/components/schemas/Seat'
          - type: 'null'
          description: Null unless it is `matched`.
        token:
          type: string
          description: Asks about the ticket, and then plays its seat. It is shown only this once.
      required: [id, status, game_id, seat, token]
    Ticket:
      type: object
      properties:
        id:
          type: string
        status:
          $ref: '#/components/schemas/TicketStatus'
        game_id:
          type: [string, 'null']
          description: Null unless it is `matched`.
        seat:
          anyOf:
          - $ref: '#/components/schemas/Seat'
          - type: 'null'
          description: Null unless it is `matched`.
      required: [id, status, game_id, seat]
    SeatOutcome:
      type: string
      enum: [win, loss, draw]
    SeatResult:
      type: object
      properties:
        player:
          type: [string, 'null']
          description: Who held the seat at the first deal. Null if unnamed, or erased.
        outcome:
          $ref: '#/components/schemas/SeatOutcome'
        quit:
          type: boolean
          description: Quitting is a loss, whatever became of the side.
        stand_in_moves:
          type: integer
          minimum: 0
        rating:
          type: [integer, 'null']
          description: After a rated game. Null if erased, or if the archive is down.
        rating_change:
          type: [integer, 'null']
      required: [player, outcome, quit, stand_in_moves]
    AppGame:
      type: object
      description: A game as its app sees it. This is also the `data` of a webhook.
      properties:
        id:
          type: string
        status:
          $ref: '#/components/schemas/GameStatus'
        version:
          type: integer
          minimum: 0
          maximum: 9007199254740991
        turn:
          anyOf:
          - $ref: '#/components/schemas/Seat'
          - type: 'null'
          description: Null before the game starts and once it is over.
        players:
          type: object
          properties:
            'N':
              type: string
            E:
              type: string
            S:
              type: string
            W:
              type: string
          additionalProperties: false
          description: The seats that have one of the app's ids.
        metadata:
          type: object
          additionalProperties: true
          description: 'The app''s own data: up to 2048 bytes as compact JSON. Apps only.'
        scores:
          $ref: '#/components/schemas/SideNumbers'
          description: After the finished hands.
        winner:
          anyOf:
          - $ref: '#/components/schemas/Team'
          - type: 'null'
          description: Null for a draw, and until the game has finished.
        end_reason:
          anyOf:
          - $ref: '#/components/schemas/EndReason'
          - type: 'null'
        deadline:
          type: [string, 'null']
          format: date-time
          description: When a CPU will move for the person whose turn it is.
        updated_at:
          type: string
          format: date-time
          description: The time of its last event.
        previous_id:
          type: [string, 'null']
          description: The game that this is a rematch of.
        pool:
          type: [string, 'null']
        contest:
          type: [string, 'null']
        results:
          type: object
          properties:
            'N':
              $ref: '#/components/schemas/SeatResult'
            E:
              $ref: '#/components/schemas/SeatResult'
            S:
              $ref: '#/components/schemas/SeatResult'
            W:
              $ref: '#/components/schemas/SeatResult'
          additionalProperties: false
          description: 'Once it is over: each person who has a result.'
      required: [id, status, version, turn, players, metadata, scores, winner, end_reason, deadline, updated_at, previous_id,
        pool, contest]
    AppGameList:
      type: object
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/AppGame'
        next_cursor:
          type: [string, 'null']
          description: Null on the last page.
        as_of:
          type: string
          format: date-time
          description: Every change that these pages lack is found with this as `updated_since`.
      required: [games, next_cursor, as_of]
    WinInterval:
      type: object
      description: A 95% confidence interval, by Wilson's method.
      properties:
        low:
          type: number
          minimum: 0
          maximum: 1
        high:
          type: number
          minimum: 0
          maximum: 1
      required: [low, high]
    OwnFigures:
      type: object
      description: The player's own figures, over the hands that were finished while they held the seat.
      properties:
        hands:
          type: integer
          minimum: 0
        mean_bid:
          type: [number, 'null']
          minimum: 0
          description: A Nil counts as 0.
        mean_tricks:
          type: [number, 'null']
          minimum: 0
        nil_bid_rate:
          type: [number, 'null']
          minimum: 0
          maximum: 1
        nil_made_rate:
          type: [number, 'null']
          minimum: 0
          maximum: 1
        mean_spades:
          type: [number, 'null']
          minimum: 0
          description: As dealt. Jokers and promoted deuces count as spades.
        mean_aces:
          type: [number, 'null']
          minimum: 0
          description: As dealt.
      required: [hands, mean_bid, mean_tricks, nil_bid_rate, nil_made_rate, mean_spades, mean_aces]
    Rating:
      type: object
      properties:
        rank:
          type: integer
          minimum: 1
          description: By `rating` less twice `deviation`. Equal players share the better rank, as in 1, 2, 2, 4.
        rating:
          type: integer
          description: A new player's is 1500.
        deviation:
          type: integer
          minimum: 0
          description: How uncertain the rating is. It falls as the player plays.
        games:
          type: integer
          minimum: 0
        wins:
          type: integer
          minimum: 0
      required: [rank, rating, deviation, games, wins]
    PlayerResults:
      type: object
      description: The figures of the player's side. A rate is null where there is nothing to divide by.
      properties:
        games:
          type: integer
          minimum: 0
        wins:
          type: integer
          minimum: 0
        quits:
          type: integer
          minimum: 0
          description: Each is also a loss.
        hands:
          type: integer
          minimum: 0
        win_rate:
          type: [number, 'null']
          minimum: 0
          maximum: 1
        win_rate_interval:
          anyOf:
          - $ref: '#/components/schemas/WinInterval'
          - type: 'null'
        points_per_hand:
          type: [number, 'null']
          description: Bag penalties included.
        contract_made_rate:
          type: [number, 'null']
          minimum: 0
          maximum: 1
        nil_bid_rate:
          type: [number, 'null']
          minimum: 0
          maximum: 1
        nil_made_rate:
          type: [number, 'null']
          minimum: 0
          maximum: 1
        bags_per_hand:
          type: [number, 'null']
          minimum: 0
        own:
          $ref: '#/components/schemas/OwnFigures'
        ratings:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Rating'
          description: As they stand now, in each pool, or only in `pool`.
      required: [games, wins, quits, hands, win_rate, win_rate_interval, points_per_hand, contract_made_rate, nil_bid_rate,
        nil_made_rate, bags_per_hand, own, ratings]
    Erased:
      type: object
      properties:
        games:
          type: integer
          minimum: 0
          description: How many games the player was erased from by this request.
      required: [games]
    SeatToken:
      type: object
      properties:
        token:
          type: string
          description: It is shown only this once.
      required: [token]
    RankedPlayer:
      type: object
      properties:
        rank:
          type: integer
          minimum: 1
          description: By `rating` less twice `deviation`. Equal players share the better rank, as in 1, 2, 2, 4.
        rating:
          type: integer
          description: A new player's is 1500.
        deviation:
          type: integer
          minimum: 0
          description: How uncertain the rating is. It falls as the player plays.
        games:
          type: integer
          minimum: 0
        wins:
          type: integer
          minimum: 0
        player:
          type: string
      required: [rank, rating, deviation, games, wins, player]
    Leaderboard:
      type: object
      properties:
        players:
          type: array
          items:
            $ref: '#/components/schemas/RankedPlayer'
        next_cursor:
          type: [string, 'null']
          description: Null on the last page.
      required: [players, next_cursor]
    NewContestRequest:
      type: object
      properties:
        hands:
          type: integer
          minimum: 1
          maximum: 50
          description: Every entry plays exactly these, whatever the score.
        closes_at:
          type: string
          format: date-time
          description: It ends every game still in play.
        rules:
          anyOf:
          - $ref: '#/components/schemas/RulesInput'
          - $ref: '#/components/schemas/PresetName'
          description: '`hands` takes the place of `max_hands`, and no score or Boston ends a game sooner.'
        level:
          $ref: '#/components/schemas/Level'
          description: 'Of every CPU and stand-in. Default: `"regular"`.'
        metadata:
          type: object
          additionalProperties: true
          description: 'The app''s own data: up to 2048 bytes as compact JSON. Apps only.'
      required: [hands, closes_at]
      additionalProperties: false
    Contest:
      type: object
      properties:
        id:
          type: string
        hands:
          type: integer
          minimum: 1
          maximum: 50
        closes_at:
          type: string
          format: date-time
        rules:
          $ref: '#/components/schemas/Rules'
        level:
          $ref: '#/components/schemas/Level'
        metadata:
          type: object
          additionalProperties: true
          description: 'The app''s own data: up to 2048 bytes as compact JSON. Apps only.'
        deal_commitment:
          type: string
          pattern: ^[0-9a-f]{64}$
          description: The same in every entry.
      required: [id, hands, closes_at, rules, level, metadata, deal_commitment]
    ContestStanding:
      type: object
      properties:
        players:
          type: object
          properties:
            'N':
              type: string
            E:
              type: string
            S:
              type: string
            W:
              type: string
          additionalProperties: false
          description: The side's people.
        side:
          $ref: '#/components/schemas/Team'
        game_id:
          type: string
        rank:
          type: integer
          minimum: 1
          description: By `matchpoints`. Equals share a rank.
        points:
          type: number
          description: The side's points less the other side's, or in cutthroat less the mean of the other three.
        matchpoints:
          type: number
          minimum: 0
          maximum: 100
          description: Over the hands, the share of other entries with the same cards that it beat. A tie counts half.
      required: [players, side, game_id, rank, points, matchpoints]
    Standings:
      type: object
      properties:
        standings:
          type: array
          items:
            $ref: '#/components/schemas/ContestStanding'
        next_cursor:
          type: [string, 'null']
          description: Null on the last page.
      required: [standings, next_cursor]
    Health:
      type: object
      properties:
        status:
          type: string
          enum: [ok]
        detail:
          type: string
          description: 'From `/readyz`: what puts games at risk, though they can be played.'
      required: [status]
    WebhookType:
      type: string
      enum: [game.turn, game.finished, game.abandoned]
    Webhook:
      type: object
      description: What the service posts to an app's `webhook_url`.
      properties:
        type:
          $ref: '#/components/schemas/WebhookType'
        timestamp:
          type: string
          format: date-time
          description: Of the event.
        data:
          $ref: '#/components/schemas/AppGame'
      required: [type, timestamp, data]
    MatchedTicket:
      type: object
      properties:
        id:
          type: string
        status:
          $ref: '#/components/schemas/TicketStatus'
        game_id:
          type: [string, 'null']
          description: Null unless it is `matched`.
        seat:
          anyOf:
          - $ref: '#/components/schemas/Seat'
          - type: 'null'
          description: Null unless it is `matched`.
        player:
          type: [string, 'null']
        pool:
          type: [string, 'null']
      required: [id, status, game_id, seat, player, pool]
    TicketWebhook:
      type: object
      description: What the service posts to an app's `webhook_url` when one of its tickets has a seat.
      properties:
        type:
          type: string
          enum: [ticket.matched]
        timestamp:
          type: string
          format: date-time
          description: Of the match.
        data:
          $ref: '#/components/schemas/MatchedTicket'
      required: [type, timestamp, data]
  responses:
    MalformedJson:
      description: '- `malformed_json`: The body is not JSON that can be read.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Bad Request
            status: 400
            code: malformed_json
            detail: The body is not JSON that can be read.
            request_id: 5f2c9a7e41d08b36
    Unauthorized:
      description: '- `unauthorized`: A token or a key is missing or wrong.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Unauthorized
            status: 401
            code: unauthorized
            detail: A token or a key is missing or wrong.
            request_id: 5f2c9a7e41d08b36
    TooLarge:
      description: '- `too_large`: The body, the URL or the headers are past their size limit.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Request Entity Too Large
            status: 413
            code: too_large
            detail: The body, the URL or the headers are past their size limit.
            request_id: 5f2c9a7e41d08b36
    UnsupportedMediaType:
      description: '- `unsupported_media_type`: The body was not sent as application/json.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Unsupported Media Type
            status: 415
            code: unsupported_media_type
            detail: The body was not sent as application/json.
            request_id: 5f2c9a7e41d08b36
    InvalidRequest:
      description: '- `invalid_request`: A field is missing, unknown or wrong, or the action does not fit the phase.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Unprocessable Content
            status: 422
            code: invalid_request
            detail: A field is missing, unknown or wrong, or the action does not fit the phase.
            request_id: 5f2c9a7e41d08b36
    RateLimited:
      description: '- `rate_limited`: Too many requests came from this address or app.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Too Many Requests
            status: 429
            code: rate_limited
            detail: Too many requests came from this address or app.
            request_id: 5f2c9a7e41d08b36
      headers:
        Retry-After:
          description: Seconds to wait.
          required: true
          schema:
            type: integer
    InternalError:
      description: '- `internal_error`: The service failed.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Internal Server Error
            status: 500
            code: internal_error
            detail: The service failed.
            request_id: 5f2c9a7e41d08b36
    Problem422:
      description: |-
        - `invalid_request`: A field is missing, unknown or wrong, or the action does not fit the phase.
        - `invalid_position`: No legal game could reach the position.
        - `illegal_bid`: The rules do not allow this bid here.
        - `card_not_held`: The seat does not hold the card.
        - `must_follow_suit`: The seat holds a card of the suit led.
        - `spades_not_broken`: A spade may not be led yet.
        - `invalid_replay`: A move or a score in the replay is wrong.
        - `idempotency_key_reused`: The Idempotency-Key came earlier with another body.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Unprocessable Content
            status: 422
            code: idempotency_key_reused
            detail: The Idempotency-Key came earlier with another body.
            request_id: 5f2c9a7e41d08b36
    GameOver:
      description: '- `game_over`: The game has ended.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Conflict
            status: 409
            code: game_over
            detail: The game has ended.
            request_id: 5f2c9a7e41d08b36
    Overloaded:
      description: '- `overloaded`: Too much work is waiting, or storage is at its ceiling.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Service Unavailable
            status: 503
            code: overloaded
            detail: Too much work is waiting, or storage is at its ceiling.
            request_id: 5f2c9a7e41d08b36
      headers:
        Retry-After:
          description: Seconds to wait.
          required: true
          schema:
            type: integer
    Forbidden:
      description: '- `forbidden`: The caller may not do this, or not at this table.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Forbidden
            status: 403
            code: forbidden
            detail: The caller may not do this, or not at this table.
            request_id: 5f2c9a7e41d08b36
    NotFound:
      description: '- `not_found`: Nothing has this path or id.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Not Found
            status: 404
            code: not_found
            detail: Nothing has this path or id.
            request_id: 5f2c9a7e41d08b36
    Problem409:
      description: |-
        - `stale_version`: The game has moved on; `view` is where it stands now.
        - `not_your_turn`: It is another seat's turn.
        - `game_over`: The game has ended.
        - `game_not_started`: The table is waiting for players.
        - `game_started`: The cards have been dealt.
        - `game_not_finished`: The game or the hand is still being played.
        - `seat_taken`: The seat is no longer open.
        - `already_entered`: The player has an entry in this contest; `game_id` names it.
        - `cannot_undo`: There is no move that this seat may take back.
        - `not_overdue`: The table has not waited long enough for that seat; `view` says until when.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Conflict
            status: 409
            code: not_overdue
            detail: The table has not waited long enough for that seat; `view` says until when.
            request_id: 5f2c9a7e41d08b36
    Problem503:
      description: |-
        - `overloaded`: Too much work is waiting, or storage is at its ceiling.
        - `storage_unavailable`: Redis, the archive or the workers are not available.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Service Unavailable
            status: 503
            code: storage_unavailable
            detail: Redis, the archive or the workers are not available.
            request_id: 5f2c9a7e41d08b36
      headers:
        Retry-After:
          description: Seconds to wait.
          required: true
          schema:
            type: integer
    StorageUnavailable:
      description: '- `storage_unavailable`: Redis, the archive or the workers are not available.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Service Unavailable
            status: 503
            code: storage_unavailable
            detail: Redis, the archive or the workers are not available.
            request_id: 5f2c9a7e41d08b36
      headers:
        Retry-After:
          description: Seconds to wait.
          required: true
          schema:
            type: integer
    Sealed:
      description: '- `sealed`: The game is part of a contest that is still open, and needs a token or its app''s key.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Forbidden
            status: 403
            code: sealed
            detail: The game is part of a contest that is still open, and needs a token or its app's key.
            request_id: 5f2c9a7e41d08b36
    HintsDisabled:
      description: '- `hints_disabled`: The table was made without hints.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Forbidden
            status: 403
            code: hints_disabled
            detail: The table was made without hints.
            request_id: 5f2c9a7e41d08b36
    GameNotFinished:
      description: '- `game_not_finished`: The game or the hand is still being played.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Conflict
            status: 409
            code: game_not_finished
            detail: The game or the hand is still being played.
            request_id: 5f2c9a7e41d08b36
    Problem403:
      description: |-
        - `forbidden`: The caller may not do this, or not at this table.
        - `hints_disabled`: The table was made without hints.
        - `sealed`: The game is part of a contest that is still open, and needs a token or its app's key.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Forbidden
            status: 403
            code: sealed
            detail: The game is part of a contest that is still open, and needs a token or its app's key.
            request_id: 5f2c9a7e41d08b36
    GameStarted:
      description: '- `game_started`: The cards have been dealt.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Conflict
            status: 409
            code: game_started
            detail: The cards have been dealt.
            request_id: 5f2c9a7e41d08b36
  securitySchemes:
    seatToken:
      type: http
      scheme: bearer
      description: From creating or joining a game.
    serviceKey:
      type: apiKey
      in: header
      name: X-API-Key
      description: A service key, if the operator set any, or the key of an app. The routes of apps need an app's.
