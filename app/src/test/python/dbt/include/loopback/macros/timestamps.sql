{% macro loopback__current_timestamp() %}now(){% endmacro %}
