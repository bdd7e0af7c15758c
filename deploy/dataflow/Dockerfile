# One image for Dataflow's workers and for the Flex Template's launcher. From the checkout's root:
#   docker build --platform linux/amd64 -f deploy/dataflow/Dockerfile -t IMAGE .
# A machine that submits jobs with this image needs the same Beam and the same minor Python.
ARG BEAM=2.78.0

FROM apache/beam_python3.11_sdk:${BEAM} AS beam
FROM gcr.io/dataflow-templates-base/python311-template-launcher-base:latest AS launcher

FROM python:3.11-slim
ARG BEAM
# Add ",transformer" for models that were trained with that classifier.
ARG EXTRAS=gcp

COPY --from=beam /opt/apache/beam /opt/apache/beam
COPY --from=launcher /opt/google/dataflow/python_template_launcher /opt/google/dataflow/

RUN apt-get update \
    && apt-get install --yes --no-install-recommends tesseract-ocr tesseract-ocr-eng \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /source
COPY pyproject.toml setup.py README.md LICENSE ./
COPY articles articles
COPY models models
COPY store store
COPY reports reports
COPY transforms transforms
COPY pipelines pipelines
RUN pip install --no-cache-dir "apache-beam[gcp]==${BEAM}" ".[${EXTRAS}]" && pip check

WORKDIR /template
COPY deploy/dataflow/launcher.py ./
ENV FLEX_TEMPLATE_PYTHON_PY_FILE=/template/launcher.py

# This is the workers' entry. A Flex Template starts the launcher by its path.
ENTRYPOINT ["/opt/apache/beam/boot"]
