simwright_add_builtin_plugin(strategy_http_api KIND strategy TYPE http_api LABEL "HTTP API"
    DESCRIPTION "Lets an outside program read the sensors and set the signals, in real time or in lock-step."
    CONTRACT cardeck.controller/1
    LINK Simwright::Cardeck Qt6::HttpServer Qt6::Network)
qt_add_resources(strategy_http_api http_api PREFIX /http_api FILES openapi.yaml)
