openapi: 3.1.0
info:
  title: Simwright car deck API
  version: "1"
  description: |
    Lets an outside program watch and guide a simulated loading. Points are [x, y, z] in metres, in the ship's
    frame: x to the bow and y to starboard, from the stern's port corner, and z up. Times are simulated seconds.
    Within /v1, answers may gain keys, and lose none.
servers:
  - url: http://127.0.0.1:8642
security:
  - {}
  - token: []

paths:
  /v1:
    get:
      operationId: listRoutes
      summary: The routes
      responses:
        "200":
          description: Each as "GET /v1/leds/{id}"
          content:
            application/json:
              schema: {type: object, required: [routes], properties: {routes: {$ref: "#/components/schemas/Names"}}}
        default: &refused {$ref: "#/components/responses/Refused"}
  /v1/openapi.yaml:
    get:
      operationId: getOpenApi
      summary: This file
      responses:
        "200": {description: This file, content: {application/yaml: {schema: {type: string}}}}
        default: *refused
  /v1/status:
    get:
      operationId: getStatus
      summary: Time, phase, counts and heel
      responses: &status
        "200":
          description: The status
          content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}
        default: *refused
  /v1/site:
    get:
      operationId: getSite
      summary: The drawings
      description: Read them again after set_loading, which turns the lanes round.
      responses:
        "200":
          description: All that does not move
          content: {application/json: {schema: {$ref: "#/components/schemas/Site"}}}
        default: *refused
  /v1/vehicles:
    get:
      operationId: getVehicles
      summary: The check-in list
      responses:
        "200":
          description: In order of check-in, with those still to come
          content:
            application/json:
              schema:
                type: object
                required: [vehicles]
                properties: {vehicles: {type: array, items: {$ref: "#/components/schemas/Vehicle"}}}
        default: *refused
  /v1/plan:
    get:
      operationId: getPlan
      summary: The cargo plan of the scenario's planner
      responses:
        "200":
          description: In order of loading. Empty without a planner
          content:
            application/json:
              schema:
                type: object
                required: [placements]
                properties:
                  placements:
                    type: array
                    items:
                      type: object
                      required: [vehicle, lane]
                      properties: {vehicle: {type: string}, lane: {type: string}}
        default: *refused
  /v1/notices:
    get:
      operationId: getNotices
      summary: The port's notices so far
      parameters:
        - name: after
          in: query
          description: Only those with a higher sequence number
          schema: {type: integer, minimum: 0, default: 0}
      responses:
        "200":
          description: In order
          content:
            application/json:
              schema:
                type: object
                required: [notices]
                properties: {notices: {type: array, items: {$ref: "#/components/schemas/Notice"}}}
        default: *refused
  /v1/readings:
    get:
      operationId: getReadings
      summary: Every sensor's reading in the latest cycle
      responses:
        "200":
          description: The readings
          content: {application/json: {schema: {$ref: "#/components/schemas/Readings"}}}
        default: *refused
  /v1/readings/{id}:
    parameters: &id [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getReading
      summary: One sensor's reading in the latest cycle
      responses:
        "200":
          description: The reading
          content: {application/json: {schema: {$ref: "#/components/schemas/Reading"}}}
        default: *refused
  /v1/signals:
    get:
      operationId: getSignals
      summary: What every signal shows
      responses:
        "200":
          description: Each kind, by id
          content: {application/json: {schema: {$ref: "#/components/schemas/Signals"}}}
        default: *refused
  /v1/lanes/{id}:
    parameters: *id
    get:
      operationId: getLane
      summary: Whether a lane is open
      responses: &lane
        "200":
          description: Its state
          content: &laneBody {application/json: {schema: {$ref: "#/components/schemas/LaneState"}}}
        default: *refused
    put:
      operationId: setLane
      summary: Turn all of a lane's LEDs green and its sign to the arrow down, or to red and the cross
      requestBody: {required: true, content: *laneBody}
      responses: *lane
  /v1/leds/{id}:
    parameters: *id
    get:
      operationId: getLed
      summary: What an LED shows
      responses: &led
        "200":
          description: It shows red while a vehicle is detected standing under it, whatever it was set to
          content: &ledBody {application/json: {schema: {$ref: "#/components/schemas/LedState"}}}
        default: *refused
    put:
      operationId: setLed
      summary: Set an LED
      requestBody: {required: true, content: *ledBody}
      responses: *led
  /v1/signs/{id}:
    parameters: *id
    get:
      operationId: getSign
      summary: What a sign shows
      responses: &sign
        "200":
          description: Its state
          content: &signBody {application/json: {schema: {$ref: "#/components/schemas/SignState"}}}
        default: *refused
    put:
      operationId: setSign
      summary: Set a sign
      requestBody: {required: true, content: *signBody}
      responses: *sign
  /v1/ramps/{id}:
    parameters: *id
    get:
      operationId: getRamp
      summary: Where a ramp is
      responses: &ramp
        "200":
          description: Its state
          content: {application/json: {schema: {$ref: "#/components/schemas/RampState"}}}
        default: *refused
    put:
      operationId: setRamp
      summary: Lower and open a ramp, or close and raise it. It waits for whoever is on it or under it
      requestBody: {required: true, content: *laneBody}
      responses: *ramp
  /v1/lights/{id}:
    parameters: *id
    get:
      operationId: getLight
      summary: The light of a loading lane
      responses: &light
        "200":
          description: Its state
          content: &lightBody {application/json: {schema: {$ref: "#/components/schemas/LightState"}}}
        default: *refused
    put:
      operationId: setLight
      summary: Set the light of a loading lane
      requestBody: {required: true, content: *lightBody}
      responses: *light
  /v1/phase:
    put:
      operationId: setPhase
      summary: Load or unload
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [phase], properties: {phase: {$ref: "#/components/schemas/Phase"}}}
      responses: *status
  /v1/commands:
    post:
      operationId: carryOut
      summary: Several commands, in order, between the same two ticks
      description: |
        A 400 means that none was carried out. After a 409, `applied` says how many were.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [commands]
              properties: {commands: {type: array, items: {$ref: "#/components/schemas/Command"}}}
      responses:
        "200":
          description: All were carried out, and recorded at this time
          content:
            application/json:
              schema:
                type: object
                required: [applied, time_s]
                properties: {applied: {type: integer}, time_s: {type: number}}
        default: *refused
  /v1/step:
    post:
      operationId: step
      summary: In lock-step, let time pass
      description: The answer comes when the time has passed or the run has ended. It waits while the run is paused.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [ms]
              properties: {ms: {type: integer, minimum: 100, maximum: 60000, multipleOf: 100}}
      responses:
        "200":
          description: The readings of each cycle of the step, and the notices since the last step
          content:
            application/json:
              schema:
                type: object
                required: [status, readings, notices]
                properties:
                  status: {$ref: "#/components/schemas/Status"}
                  readings: {type: array, items: {$ref: "#/components/schemas/Readings"}}
                  notices: {type: array, items: {$ref: "#/components/schemas/Notice"}}
        default: *refused
  /v1/end:
    post:
      operationId: end
      summary: End the run where it stands, with its metrics
      requestBody: {required: true, content: {application/json: {schema: {type: object, maxProperties: 0}}}}
      responses: *status

webhooks:
  readings:
    post:
      summary: Posted to readings_url every 100 ms
      description: Never repeated. A receiver that falls behind misses the older ones.
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Readings"}}}}
      responses: {2XX: {description: Received}}
  notices:
    post:
      summary: Posted to notices_url, one notice at a time and in order
      description: |
        Repeated after no answer in 2 s, a 408, a 429 or a 5xx, so a sequence number may come twice.
      requestBody:
        content:
          application/xml:
            schema:
              anyOf:
                - {xml: {name: registerPass}, allOf: [{$ref: "#/components/schemas/XmlNotice"}]}
                - {xml: {name: waitingAreaInNotification}, allOf: [{$ref: "#/components/schemas/XmlNotice"}]}
                - {xml: {name: waitingAreaOutNotification}, allOf: [{$ref: "#/components/schemas/XmlNotice"}]}
            example: |
              <?xml version="1.0" encoding="UTF-8"?>
              <registerPass sequence="1" time_s="0">
                <vehicle id="cars_1" class="Car" length_m="4.4" width_m="1.8" height_m="1.5" mass_kg="1500"
                         check_in_s="0" loading_lane="queue1"/>
              </registerPass>
      responses: {2XX: {description: Received}}

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Needed if the run has a token, which it must on any address but loopback.
  responses:
    Refused:
      description: |
        400 malformed JSON, or an unknown or missing key, or a wrong value. 401 no token, or a wrong one.
        403 from a web page. 404 unknown route or id. 405 wrong method. 409 the run refuses it now.
        413 over 1 MiB. 415 not application/json. 429 over 256 requests wait. 503 the run has ended.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: {type: string, description: The cause}
              place: {type: string, description: "The value at fault, such as commands.2.color"}
              applied: {type: integer, description: The commands of a batch that were carried out}
  schemas:
    Names: {type: array, items: {type: string}}
    Point: {type: array, items: {type: number}, minItems: 3, maxItems: 3}
    Phase: {type: string, enum: [loading, unloading]}
    Class:
      type: string
      enum: [Bus, VanH, Van, VehLH, VehLM, VehLL, Car, CarXL, CarGLD, MCYCLE, BCYCLE, INVA, ALAND]
    Status:
      type: object
      required: [state, lock_step, time_s, duration_s, phase, registered, waiting, on_board, heel_deg, pushed]
      properties:
        state: {type: string, enum: [running, paused, ended]}
        lock_step: {type: boolean}
        time_s: {type: number, description: When a command would act}
        duration_s: {type: number, description: The longest that the run lasts}
        phase: {$ref: "#/components/schemas/Phase"}
        registered: {type: integer, description: Vehicles that have passed the check-in}
        waiting: {type: integer, description: Vehicles in the loading lanes}
        on_board: {type: integer, description: "As the scenario's first detector counts them. 0 with none"}
        heel_deg: {type: number, description: To starboard}
        pushed:
          type: object
          required: [readings, notices]
          properties:
            readings: {$ref: "#/components/schemas/Delivery"}
            notices: {$ref: "#/components/schemas/Delivery"}
    Delivery:
      type: object
      required: [sent, dropped, pending, retries, last_error]
      properties:
        sent: {type: integer}
        dropped: {type: integer}
        pending: {type: integer}
        retries: {type: integer}
        last_error: {type: [string, "null"]}
    Site:
      type: object
      required:
        [ship, loading_end, parking_gap_m, decks, lanes, ramps, leds, signs, doors, loading_lanes, sensors]
      properties:
        ship:
          type: [object, "null"]
          required: [length_m, beam_m, displacement_kg, gm_m]
          properties:
            length_m: {type: number}
            beam_m: {type: number}
            displacement_kg: {type: number}
            gm_m: {type: number}
        loading_end: {type: string, enum: [bow, stern]}
        parking_gap_m: {type: number}
        decks: {type: array, items: {$ref: "#/components/schemas/Deck"}}
        lanes: {type: array, items: {$ref: "#/components/schemas/Lane"}}
        ramps: {type: array, items: {$ref: "#/components/schemas/Lane"}}
        leds: {type: array, items: {$ref: "#/components/schemas/Fitting"}}
        signs: {type: array, items: {$ref: "#/components/schemas/Fitting"}}
        doors: {type: array, items: {$ref: "#/components/schemas/Door"}}
        loading_lanes:
          type: array
          items:
            type: object
            required: [id, classes]
            properties: {id: {type: string}, classes: {type: array, items: {$ref: "#/components/schemas/Class"}}}
        sensors: {type: array, items: {$ref: "#/components/schemas/Sensor"}}
    Deck:
      type: object
      required: [id, name, floor_m, clearance_m, outline]
      properties:
        id: {type: string}
        name: {type: string}
        floor_m: {type: number}
        clearance_m: {type: number}
        outline: {type: array, items: {$ref: "#/components/schemas/Point"}}
    Lane:
      type: object
      required:
        [id, use, deck, end_deck, door_deck, points, length_m, width_m, clearance_m, classes, leds, sign, via,
         blocked_by, exit_via, exit_blocked_by]
      properties:
        id: {type: string}
        use: {type: string, enum: [parking, through, ramp]}
        deck: {type: string}
        end_deck: {type: string, description: Another deck only for a ramp}
        door_deck: {type: [string, "null"], description: The deck that a light must name to send drivers here}
        points: {type: array, items: {$ref: "#/components/schemas/Point"}, description: In the direction of travel}
        length_m: {type: number}
        width_m: {type: number}
        clearance_m: {type: number}
        classes: {type: array, items: {$ref: "#/components/schemas/Class"}}
        leds: {$ref: "#/components/schemas/Names", description: In the direction of travel}
        sign: {type: string, description: The sign over its start}
        via: {$ref: "#/components/schemas/Names", description: Lanes and ramps on the way in. They must be open}
        blocked_by: {$ref: "#/components/schemas/Names", description: Ramps that must be raised on the way in}
        exit_via: {$ref: "#/components/schemas/Names", description: Ramps on the way out}
        exit_blocked_by: {$ref: "#/components/schemas/Names", description: Ramps that must be raised on the way out}
    Fitting:
      description: An LED or a sign
      type: object
      required: [id, lane, along_m, position]
      properties:
        id: {type: string}
        lane: {type: string}
        along_m: {type: number, description: From where drivers enter the lane}
        position: {$ref: "#/components/schemas/Point"}
    Door:
      type: object
      required: [id, deck, use, position, width_m]
      properties:
        id: {type: string}
        deck: {type: string}
        use: {type: string, enum: [entrance, exit]}
        position: {$ref: "#/components/schemas/Point"}
        width_m: {type: number}
    Sensor:
      type: object
      required: [id, deck, position, height_m, lane, along_m, leads_to]
      properties:
        id: {type: string}
        deck: {type: string}
        position: {$ref: "#/components/schemas/Point"}
        height_m: {type: number, description: Above the floor}
        lane: {type: [string, "null"], description: The lane that it hangs over}
        along_m: {type: [number, "null"], description: From where drivers enter that lane}
        leads_to: {$ref: "#/components/schemas/Names", description: That lane and those reached through it}
    Vehicle:
      type: object
      required: [id, class, length_m, width_m, height_m, mass_kg, check_in_s]
      properties:
        id: {type: string, xml: &attribute {attribute: true}}
        class: {$ref: "#/components/schemas/Class", xml: *attribute}
        length_m: {type: number, xml: *attribute}
        width_m: {type: number, xml: *attribute}
        height_m: {type: number, xml: *attribute}
        mass_kg: {type: number, xml: *attribute}
        check_in_s: {type: number, xml: *attribute}
        loading_lane:
          type: [string, "null"]
          xml: *attribute
          description: Null, and absent from XML, for a vehicle that waits for no light
    Notice:
      type: object
      required: [type, sequence, time_s, vehicle]
      properties:
        type:
          type: string
          enum: [registerPass, waitingAreaInNotification, waitingAreaOutNotification]
          description: It passed the check-in, joined its loading lane, or drove past that lane's light
        sequence: {type: integer, description: Counts up from 1}
        time_s: {type: number}
        vehicle: {$ref: "#/components/schemas/Vehicle"}
    XmlNotice:
      type: object
      required: [sequence, time_s, vehicle]
      properties:
        sequence: {type: integer, xml: *attribute}
        time_s: {type: number, xml: *attribute}
        vehicle: {$ref: "#/components/schemas/Vehicle"}
    Readings:
      description: |
        Three lists of one length, in the order of the site's sensors. No return is code 63 with a null range.
        A reading that was not sent is null in both.
      type: object
      required: [time_s, sensors, codes, ranges_m]
      properties:
        time_s: {type: number}
        sensors: {$ref: "#/components/schemas/Names"}
        codes: {type: array, items: {$ref: "#/components/schemas/Code"}}
        ranges_m: {type: array, items: {type: [number, "null"]}}
    Reading:
      type: object
      required: [time_s, sensor, state, code, range_m]
      properties:
        time_s: {type: number}
        sensor: {type: string}
        state: {type: string, enum: [value, no_return, not_sent]}
        code: {$ref: "#/components/schemas/Code"}
        range_m: {type: [number, "null"]}
    Code:
      description: 0 up to 20 cm, 1 up to 30 cm, and so on to 63 beyond 640 cm
      type: [integer, "null"]
      minimum: 0
      maximum: 63
    Signals:
      type: object
      required: [lanes, leds, signs, ramps, lights]
      properties:
        lanes: {type: object, additionalProperties: {$ref: "#/components/schemas/LaneState"}}
        leds: {type: object, additionalProperties: {$ref: "#/components/schemas/LedState"}}
        signs: {type: object, additionalProperties: {$ref: "#/components/schemas/SignState"}}
        ramps: {type: object, additionalProperties: {$ref: "#/components/schemas/RampState"}}
        lights: {type: object, additionalProperties: {$ref: "#/components/schemas/LightState"}}
    LaneState: {type: object, required: [open], properties: {open: {type: boolean}}}
    LedState: {type: object, required: [color], properties: {color: {type: string, enum: [red, green]}}}
    SignState:
      type: object
      required: [aspect]
      properties: {aspect: {type: string, enum: [cross, down, down_left, down_right]}}
    RampState:
      type: object
      required: [open, state]
      properties: {open: {type: boolean}, state: {type: string, enum: [raised, moving, lowered]}}
    LightState:
      type: object
      required: [green]
      properties:
        green: {type: boolean}
        deck: {type: string, description: Whose door the drivers head for. Left out of a request it stays as it is}
    Command:
      description: |
        An entry of a scenario's "commands", without at_s: set_lane {lane, open}, set_led {led, color},
        set_sign {sign, aspect}, set_ramp {ramp, open}, set_light {loading_lane, green, deck}, set_phase {phase},
        or any other that the world takes, such as set_fault {sensor, fault}.
      type: object
      required: [type]
      properties: {type: {type: string}}
      additionalProperties: true
      examples: [{type: set_led, led: lane1_3, color: red}]
