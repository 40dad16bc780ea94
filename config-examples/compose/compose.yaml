# Oracle Free, Kafka, a schema registry, a Connect worker with Redolent, and PostgreSQL, for a trial on one machine.
#
# NOT YET RUN: the project's build machines have no Docker engine and no Oracle.
#
#   mvn -DskipTests package          # in the checkout: builds the plugin, and fetches Debezium's JDBC sink
#   cd config-examples/compose
#   export TRIAL_PASSWORD=...        # letters and digits; for every database user here
#   docker compose up --wait
#   curl -H 'Content-Type: application/json' -d @../source-exactly-once.json localhost:8083/connectors
#   curl -H 'Content-Type: application/json' -d @../sink-postgresql.json localhost:8083/connectors
#   docker compose exec oracle sqlplus shop/$TRIAL_PASSWORD@FREEPDB1

name: redolent

services:
  oracle:
    image: gvenzl/oracle-free:23
    environment:
      ORACLE_PASSWORD: ${TRIAL_PASSWORD:?set TRIAL_PASSWORD}
      APP_USER: shop
      APP_USER_PASSWORD: ${TRIAL_PASSWORD}
    volumes:
      - oracle-data:/opt/oracle/oradata
      - ..:/examples:ro
      - ./prepare-oracle.sh:/container-entrypoint-initdb.d/prepare-oracle.sh:ro
    healthcheck:
      test: healthcheck.sh && test -f /opt/oracle/oradata/prepared
      interval: 10s
      retries: 60

  kafka:
    image: apache/kafka:4.3.1
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    healthcheck:
      test: /opt/kafka/bin/kafka-topics.sh --bootstrap-server kafka:9092 --list
      interval: 10s
      retries: 30

  schema-registry:
    image: confluentinc/cp-schema-registry:8.0.0
    depends_on:
      kafka: { condition: service_healthy }
    environment:
      SCHEMA_REGISTRY_HOST_NAME: schema-registry
      SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS: kafka:9092

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: redolent
      POSTGRES_PASSWORD: ${TRIAL_PASSWORD}
      POSTGRES_DB: replica

  connect:
    image: apache/kafka:4.3.1
    depends_on:
      oracle: { condition: service_healthy }
      kafka: { condition: service_healthy }
      schema-registry: { condition: service_started }
      postgres: { condition: service_started }
    # Oracle's group, which may read its logs.
    group_add: ["54321"]
    ports:
      - 127.0.0.1:8083:8083
    tmpfs:
      - /opt/kafka/plugins:mode=1777
    command:
      - sh
      - -ec
      - |
        unzip -q /build/redolent-*-plugin.zip -d /opt/kafka/plugins
        cp -r /jdbc-sink/* /opt/kafka/plugins
        exec /opt/kafka/bin/connect-distributed.sh /examples/worker.properties
    configs:
      - source: passwords
        target: /etc/kafka/secrets/redolent.properties
    volumes:
      - ..:/examples:ro
      - ../../connector/source/target:/build:ro
      - ../../integration-tests/cluster/target/services/jdbc-sink:/jdbc-sink:ro
      - { type: volume, source: oracle-data, target: /mnt/oracle/archive, read_only: true, volume: { subpath: archive } }
      - { type: volume, source: oracle-data, target: /mnt/oracle/redo, read_only: true, volume: { subpath: FREE } }
    healthcheck:
      test: wget -q -O /dev/null http://127.0.0.1:8083/health
      interval: 5s
      retries: 30

configs:
  passwords:
    content: |
      oracle.password=${TRIAL_PASSWORD}
      postgresql.password=${TRIAL_PASSWORD}

volumes:
  oracle-data:
