from fracas.service.json_values import to_json_value

plain = to_json_value  # ALIAS
