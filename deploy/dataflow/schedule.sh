#!/usr/bin/env bash
# Builds the Flex Template, and has Cloud Scheduler launch it every night. Run it once, from the
# checkout's root, as someone who may create service accounts and grant roles:
#
#   PROJECT=my-project REGION=us-central1 BUCKET=my-bucket deploy/dataflow/schedule.sh
#
# The bucket must exist. Articles are read from gs://BUCKET/articles unless INPUTS says otherwise;
# for another bucket, give the worker account roles/storage.objectViewer on it.
set -euo pipefail

: "${PROJECT:?}" "${REGION:?}" "${BUCKET:?}"
INPUTS=${INPUTS:-gs://$BUCKET/articles}
OUTPUT=${OUTPUT:-gs://$BUCKET/results}
SCHEDULE=${SCHEDULE:-0 2 * * *}
MAX_WORKERS=${MAX_WORKERS:-25}

export CLOUDSDK_CORE_PROJECT=$PROJECT
image=$REGION-docker.pkg.dev/$PROJECT/litsift/litsift:$(date -u +%Y%m%d-%H%M%S)
template=gs://$BUCKET/templates/litsift.json
worker=litsift-worker@$PROJECT.iam.gserviceaccount.com
scheduler=litsift-scheduler@$PROJECT.iam.gserviceaccount.com

gcloud services enable dataflow.googleapis.com compute.googleapis.com \
  artifactregistry.googleapis.com cloudscheduler.googleapis.com

# The image and the template.
gcloud artifacts repositories create litsift --repository-format=docker --location="$REGION"
gcloud auth configure-docker "$REGION-docker.pkg.dev"
docker build --platform linux/amd64 -f deploy/dataflow/Dockerfile -t "$image" .
docker push "$image"
gcloud dataflow flex-template build "$template" --image="$image" --sdk-language=PYTHON \
  --metadata-file=deploy/dataflow/metadata.json

# The launcher and the workers run as this account. The launcher asks about the previous job.
gcloud iam service-accounts create litsift-worker
for role in roles/dataflow.worker roles/dataflow.admin; do
  gcloud projects add-iam-policy-binding "$PROJECT" --member="serviceAccount:$worker" --role="$role"
done
gcloud storage buckets add-iam-policy-binding "gs://$BUCKET" \
  --member="serviceAccount:$worker" --role=roles/storage.objectAdmin
gcloud artifacts repositories add-iam-policy-binding litsift --location="$REGION" \
  --member="serviceAccount:$worker" --role=roles/artifactregistry.reader

# This account reads the template, and launches it as the worker account.
gcloud iam service-accounts create litsift-scheduler
gcloud projects add-iam-policy-binding "$PROJECT" \
  --member="serviceAccount:$scheduler" --role=roles/dataflow.developer
gcloud iam service-accounts add-iam-policy-binding "$worker" \
  --member="serviceAccount:$scheduler" --role=roles/iam.serviceAccountUser
gcloud storage buckets add-iam-policy-binding "gs://$BUCKET" \
  --member="serviceAccount:$scheduler" --role=roles/storage.objectViewer

# Dataflow refuses a name that a running job has, so a long job makes the next night a no-op.
request=$(
  cat <<JSON
{
  "launchParameter": {
    "jobName": "litsift-nightly",
    "containerSpecGcsPath": "$template",
    "parameters": {"inputs": "$INPUTS", "output": "$OUTPUT", "sdk_container_image": "$image"},
    "environment": {
      "serviceAccountEmail": "$worker",
      "tempLocation": "gs://$BUCKET/tmp",
      "stagingLocation": "gs://$BUCKET/staging",
      "maxWorkers": $MAX_WORKERS
    }
  }
}
JSON
)
gcloud scheduler jobs create http litsift-nightly --location="$REGION" --schedule="$SCHEDULE" \
  --uri="https://dataflow.googleapis.com/v1b3/projects/$PROJECT/locations/$REGION/flexTemplates:launch" \
  --http-method=POST --headers=Content-Type=application/json --message-body="$request" \
  --oauth-service-account-email="$scheduler"
