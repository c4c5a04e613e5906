/** Sharp at 96 px on a phone. */
const SIDE = 256;
const QUALITY = 0.7;

/** The middle square of a photo, as a JPEG of a few kilobytes. */
export async function makeThumbnail(photo: Blob): Promise<Blob> {
  const picture = await createImageBitmap(photo);
  const crop = Math.min(picture.width, picture.height);
  const side = Math.min(SIDE, crop);
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const context = canvas.getContext('2d')!;
  // A JPEG would make what is transparent black.
  context.fillStyle = 'white';
  context.fillRect(0, 0, side, side);
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, (picture.width - crop) / 2, (picture.height - crop) / 2, crop, crop, 0, 0, side, side);
  picture.close();
  return await new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('no thumbnail'))), 'image/jpeg', QUALITY),
  );
}
