openapi: 3.1.0
info:
  description: |
    Four-player partnership Spades: rules, bot moves, hosted games, replays and simulations.

    Answers use one spelling of each card, seat and level, and requests take any letter case and the other common
    spellings. Unknown request fields are refused by name. Answers may gain fields in later releases. Every error is an
    RFC 9457 problem document with a stable `code`.
  title: Spades API
  version: 1.0.0
servers:
- url: /
tags:
- name: stateless
  description: Rules, bots and scores for a game that the caller keeps.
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
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/InvalidRequestOrInvalidPosition'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
  /v1/apply:
    post:
      tags: [stateless]
      operationId: apply
      summary: Make one move, or several
      description: A card from a hand that the position does not hold is taken if some deal of the unseen cards would allow
        it.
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
                $ref: '#/components/schemas/Apply'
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
        '409':
          $ref: '#/components/responses/GameOver'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/InvalidRequestOrInvalidPositionOrIllegalBidOrCardNotHeldOrMustFollowSuitOrSpadesNotBroken'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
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
                  text: Your partner bid Nil, so play high to give them room.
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
          $ref: '#/components/responses/InvalidRequestOrInvalidPosition'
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
      summary: Score hands from their bids and tricks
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
        '409':
          $ref: '#/components/responses/GameOver'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/InvalidRequestOrIllegalBid'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/InternalError'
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
      summary: Check that Redis answers and a warmed worker is alive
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
components:
  schemas:
    RulesInput:
      type: object
      properties:
        target_score:
          type: integer
          minimum: 50
          maximum: 5000
          description: 'The game ends once a team has this score. Default: `500`.'
        losing_score:
          type: [integer, 'null']
          minimum: -5000
          maximum: -1
          description: 'The game ends once a team has fallen to this score. Default: `null`.'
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
          description: 'How many bags bring the penalty; null for no penalty. Default: `10`.'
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
          description: 'The most that two partners may bid together. Default: `null`.'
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
          additionalProperties: false
          description: The bags before the hand, below `bag_limit`; 0 where left out.
        hand_number:
          type: integer
          minimum: 1
          maximum: 200
          description: 'Default: `1`.'
        rules:
          $ref: '#/components/schemas/RulesInput'
        seed:
          type: [integer, 'null']
          minimum: -9223372036854775808
          maximum: 9223372036854775807
          description: With `hand_number`, fixes the cards. Without it, the operating system's randomness shuffles.
        dealer:
          $ref: '#/components/schemas/SeatInput'
          description: North if left out.
      additionalProperties: false
    Rules:
      type: object
      properties:
        target_score:
          type: integer
          minimum: 50
          maximum: 5000
          description: The game ends once a team has this score.
        losing_score:
          type: [integer, 'null']
          minimum: -5000
          maximum: -1
          description: The game ends once a team has fallen to this score.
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
          description: How many bags bring the penalty; null for no penalty.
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
          description: The most that two partners may bid together.
      required: [target_score, losing_score, max_hands, nil_allowed, nil_value, failed_nil_tricks, bag_limit, bag_penalty,
        bag_overflow, spade_lead, min_team_bid, max_team_bid]
      additionalProperties: false
    Card:
      type: string
      enum: [2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, TC, JC, QC, KC, AC, 2D, 3D, 4D, 5D, 6D, 7D, 8D, 9D, TD, JD, QD, KD, AD, 2H, 3H,
        4H, 5H, 6H, 7H, 8H, 9H, TH, JH, QH, KH, AH, 2S, 3S, 4S, 5S, 6S, 7S, 8S, 9S, TS, JS, QS, KS, AS]
      description: The rank, then the suit.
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
          type: object
          properties:
            NS:
              type: integer
            EW:
              type: integer
          required: [NS, EW]
          additionalProperties: false
          description: The scores before the hand.
        bags:
          type: object
          properties:
            NS:
              type: integer
            EW:
              type: integer
          required: [NS, EW]
          additionalProperties: false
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
      required: [scores, bags, hand_number, rules, dealer, hands, bids, plays]
      additionalProperties: false
    Phase:
      type: string
      enum: [bidding, playing, hand_over, game_over]
    BidAction:
      type: object
      properties:
        type:
          type: string
          enum: [bid]
        bid:
          $ref: '#/components/schemas/Bid'
      required: [type, bid]
      additionalProperties: false
    PlayAction:
      type: object
      properties:
        type:
          type: string
          enum: [play]
        card:
          $ref: '#/components/schemas/Card'
      required: [type, card]
      additionalProperties: false
    Action:
      oneOf:
      - $ref: '#/components/schemas/BidAction'
      - $ref: '#/components/schemas/PlayAction'
      discriminator:
        propertyName: type
        mapping:
          bid: '#/components/schemas/BidAction'
          play: '#/components/schemas/PlayAction'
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
      additionalProperties: false
    Team:
      type: string
      enum: [NS, EW]
    EndReason:
      type: string
      enum: [target_score, losing_score, max_hands]
    ScoreLines:
      type: object
      description: One team's points for a hand, then its running score and bags.
      properties:
        contract:
          type: integer
        nil:
          type: integer
        overtricks:
          type: integer
          minimum: 0
        bag_penalty:
          type: integer
          maximum: 0
        total:
          type: integer
        score:
          type: integer
        bags:
          type: integer
          minimum: 0
      required: [contract, nil, overtricks, bag_penalty, total, score, bags]
      additionalProperties: false
    HandResult:
      type: object
      properties:
        NS:
          $ref: '#/components/schemas/ScoreLines'
        EW:
          $ref: '#/components/schemas/ScoreLines'
      required: [NS, EW]
      additionalProperties: false
    NextDeal:
      type: object
      description: A ready body for `POST /v1/deal`.
      properties:
        scores:
          type: object
          properties:
            NS:
              type: integer
            EW:
              type: integer
          required: [NS, EW]
          additionalProperties: false
          description: The scores before the hand.
        bags:
          type: object
          properties:
            NS:
              type: integer
            EW:
              type: integer
          required: [NS, EW]
          additionalProperties: false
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
      additionalProperties: false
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
        result:
          $ref: '#/components/schemas/HandResult'
          description: Present once the hand is over.
        next_deal:
          $ref: '#/components/schemas/NextDeal'
          description: Present once the hand is over, unless the game is too.
      required: [position, phase, turn, legal_actions, trick, last_trick, tricks_won, spades_broken, winner, end_reason]
      additionalProperties: false
    ErrorCode:
      type: string
      enum: [malformed_json, unauthorized, forbidden, hints_disabled, not_found, method_not_allowed, stale_version, not_your_turn,
        game_over, game_not_started, game_not_finished, seat_taken, cannot_undo, too_large, unsupported_media_type, invalid_request,
        invalid_position, illegal_bid, card_not_held, must_follow_suit, spades_not_broken, invalid_replay, rate_limited, internal_error,
        overloaded, storage_unavailable]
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
      required: [type, title, status, code, detail, request_id]
      additionalProperties: false
    CardInput:
      anyOf:
      - $ref: '#/components/schemas/Card'
      - type: string
      description: A card, also in lower case, as 10H, suit first, or as A♠.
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
          additionalProperties: false
          description: The bags before the hand, below `bag_limit`; 0 where left out.
        hand_number:
          type: integer
          minimum: 1
          maximum: 200
          description: 'Default: `1`.'
        rules:
          $ref: '#/components/schemas/RulesInput'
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
            minProperties: 1
          - type: string
            description: A PBN deal, as in `N:AKQ2.T98.765.432 - - -`.
          description: For one to four seats, the cards still held or the 13 dealt.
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
    ActionInput:
      oneOf:
      - $ref: '#/components/schemas/BidActionInput'
      - $ref: '#/components/schemas/PlayActionInput'
      discriminator:
        propertyName: type
        mapping:
          bid: '#/components/schemas/BidActionInput'
          play: '#/components/schemas/PlayActionInput'
    ApplyRequest:
      type: object
      description: Give either `action` or `actions`.
      properties:
        position:
          $ref: '#/components/schemas/PositionInput'
        action:
          $ref: '#/components/schemas/ActionInput'
        actions:
          type: array
          items:
            $ref: '#/components/schemas/ActionInput'
          maxItems: 56
          description: Made in order, each by the seat on turn.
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
      required: [type, seat, bid]
      additionalProperties: false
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
      additionalProperties: false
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
      additionalProperties: false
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
      additionalProperties: false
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
          type: object
          properties:
            NS:
              type: integer
            EW:
              type: integer
          required: [NS, EW]
          additionalProperties: false
      required: [type, winner, end_reason, scores]
      additionalProperties: false
    HandEvent:
      oneOf:
      - $ref: '#/components/schemas/BidEvent'
      - $ref: '#/components/schemas/PlayedEvent'
      - $ref: '#/components/schemas/TrickWonEvent'
      - $ref: '#/components/schemas/HandScoredEvent'
      - $ref: '#/components/schemas/GameOverEvent'
      discriminator:
        propertyName: type
        mapping:
          bid: '#/components/schemas/BidEvent'
          played: '#/components/schemas/PlayedEvent'
          trick_won: '#/components/schemas/TrickWonEvent'
          hand_scored: '#/components/schemas/HandScoredEvent'
          game_over: '#/components/schemas/GameOverEvent'
    Apply:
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
      required: [position, phase, turn, legal_actions, trick, last_trick, tricks_won, spades_broken, winner, end_reason, events]
      additionalProperties: false
    Level:
      type: string
      enum: [casual, regular, sharp]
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
      additionalProperties: false
    Alternative:
      type: object
      properties:
        action:
          $ref: '#/components/schemas/Action'
        value:
          type: [number, 'null']
          description: Sharp's estimate in points, relative to the chosen move; otherwise null.
      required: [action, value]
      additionalProperties: false
    Bot:
      type: object
      properties:
        level:
          $ref: '#/components/schemas/Level'
        version:
          type: string
          description: Changes whenever the level's play does.
      required: [level, version]
      additionalProperties: false
    BotMove:
      type: object
      properties:
        seat:
          $ref: '#/components/schemas/Seat'
        action:
          $ref: '#/components/schemas/Action'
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
      additionalProperties: false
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
          required: ['N', E, S, W]
          additionalProperties: false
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
          description: They add up to 13.
      required: [bids, tricks]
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
          additionalProperties: false
          description: The bags before the hand, below `bag_limit`; 0 where left out.
        hand_number:
          type: integer
          minimum: 1
          maximum: 200
          description: 'Default: `1`.'
        rules:
          $ref: '#/components/schemas/RulesInput'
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
          type: object
          properties:
            NS:
              type: integer
            EW:
              type: integer
          required: [NS, EW]
          additionalProperties: false
          description: After the last hand.
        bags:
          type: object
          properties:
            NS:
              type: integer
            EW:
              type: integer
          required: [NS, EW]
          additionalProperties: false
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
      required: [hands, scores, bags, game_over, winner, end_reason]
      additionalProperties: false
    Health:
      type: object
      properties:
        status:
          type: string
          enum: [ok]
      required: [status]
      additionalProperties: false
  responses:
    MalformedJson:
      description: '- `malformed_json`: The body is not JSON that can be read.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - properties:
                code:
                  enum: [malformed_json]
          example:
            type: about:blank
            title: Bad Request
            status: 400
            code: malformed_json
            detail: The body is not JSON that can be read.
            request_id: 5f2c9a7e41d08b36
    TooLarge:
      description: '- `too_large`: The body is past the route''s size limit.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - properties:
                code:
                  enum: [too_large]
          example:
            type: about:blank
            title: Request Entity Too Large
            status: 413
            code: too_large
            detail: The body is past the route's size limit.
            request_id: 5f2c9a7e41d08b36
    UnsupportedMediaType:
      description: '- `unsupported_media_type`: The body was not sent as application/json.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - properties:
                code:
                  enum: [unsupported_media_type]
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
            allOf:
            - $ref: '#/components/schemas/Problem'
            - properties:
                code:
                  enum: [invalid_request]
          example:
            type: about:blank
            title: Unprocessable Content
            status: 422
            code: invalid_request
            detail: A field is missing, unknown or wrong, or the action does not fit the phase.
            request_id: 5f2c9a7e41d08b36
    RateLimited:
      description: '- `rate_limited`: Too many requests came from this address.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - properties:
                code:
                  enum: [rate_limited]
          example:
            type: about:blank
            title: Too Many Requests
            status: 429
            code: rate_limited
            detail: Too many requests came from this address.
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
            allOf:
            - $ref: '#/components/schemas/Problem'
            - properties:
                code:
                  enum: [internal_error]
          example:
            type: about:blank
            title: Internal Server Error
            status: 500
            code: internal_error
            detail: The service failed.
            request_id: 5f2c9a7e41d08b36
    InvalidRequestOrInvalidPosition:
      description: |-
        - `invalid_request`: A field is missing, unknown or wrong, or the action does not fit the phase.
        - `invalid_position`: No legal game could reach the position.
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - properties:
                code:
                  enum: [invalid_request, invalid_position]
          example:
            type: about:blank
            title: Unprocessable Content
            status: 422
            code: invalid_position
            detail: No legal game could reach the position.
            request_id: 5f2c9a7e41d08b36
    GameOver:
      description: '- `game_over`: The game has ended.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - properties:
                code:
                  enum: [game_over]
          example:
            type: about:blank
            title: Conflict
            status: 409
            code: game_over
            detail: The game has ended.
            request_id: 5f2c9a7e41d08b36
    InvalidRequestOrInvalidPositionOrIllegalBidOrCardNotHeldOrMustFollowSuitOrSpadesNotBroken:
      description: |-
        - `invalid_request`: A field is missing, unknown or wrong, or the action does not fit the phase.
        - `invalid_position`: No legal game could reach the position.
        - `illegal_bid`: The rules do not allow this bid here.
        - `card_not_held`: The seat does not hold the card.
        - `must_follow_suit`: The seat holds a card of the suit led.
        - `spades_not_broken`: A spade may not be led yet.
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - properties:
                code:
                  enum: [invalid_request, invalid_position, illegal_bid, card_not_held, must_follow_suit, spades_not_broken]
          example:
            type: about:blank
            title: Unprocessable Content
            status: 422
            code: spades_not_broken
            detail: A spade may not be led yet.
            request_id: 5f2c9a7e41d08b36
    Unauthorized:
      description: '- `unauthorized`: The seat token or the service key is missing or wrong.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - properties:
                code:
                  enum: [unauthorized]
          example:
            type: about:blank
            title: Unauthorized
            status: 401
            code: unauthorized
            detail: The seat token or the service key is missing or wrong.
            request_id: 5f2c9a7e41d08b36
    Overloaded:
      description: '- `overloaded`: Too much work is waiting.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - properties:
                code:
                  enum: [overloaded]
          example:
            type: about:blank
            title: Service Unavailable
            status: 503
            code: overloaded
            detail: Too much work is waiting.
            request_id: 5f2c9a7e41d08b36
      headers:
        Retry-After:
          description: Seconds to wait.
          required: true
          schema:
            type: integer
    InvalidRequestOrIllegalBid:
      description: |-
        - `invalid_request`: A field is missing, unknown or wrong, or the action does not fit the phase.
        - `illegal_bid`: The rules do not allow this bid here.
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - properties:
                code:
                  enum: [invalid_request, illegal_bid]
          example:
            type: about:blank
            title: Unprocessable Content
            status: 422
            code: illegal_bid
            detail: The rules do not allow this bid here.
            request_id: 5f2c9a7e41d08b36
    StorageUnavailable:
      description: '- `storage_unavailable`: Redis or the workers are not answering.'
      content:
        application/problem+json:
          schema:
            allOf:
            - $ref: '#/components/schemas/Problem'
            - properties:
                code:
                  enum: [storage_unavailable]
          example:
            type: about:blank
            title: Service Unavailable
            status: 503
            code: storage_unavailable
            detail: Redis or the workers are not answering.
            request_id: 5f2c9a7e41d08b36
      headers:
        Retry-After:
          description: Seconds to wait.
          required: true
          schema:
            type: integer
  securitySchemes:
    seatToken:
      type: http
      scheme: bearer
      description: From creating or joining a game.
    serviceKey:
      type: apiKey
      in: header
      name: X-API-Key
      description: If the operator set keys.
